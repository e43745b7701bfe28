#include "baker/scene/gltf/draco.h"

#include "baker/scene/gltf/values.h"
#include "baker/scene/import_limits.h"
#include "baker/scene/problems.h"

#include <draco/compression/decode.h>

#include <cstring>

namespace wingbeat::gltf {
namespace {

int component_type(draco::DataType type) {
    switch (type) {
    case draco::DT_INT8:
        return TINYGLTF_COMPONENT_TYPE_BYTE;
    case draco::DT_UINT8:
        return TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE;
    case draco::DT_INT16:
        return TINYGLTF_COMPONENT_TYPE_SHORT;
    case draco::DT_UINT16:
        return TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT;
    case draco::DT_INT32: // Only joints come so, and none is negative.
    case draco::DT_UINT32:
        return TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
    case draco::DT_FLOAT32:
        return TINYGLTF_COMPONENT_TYPE_FLOAT;
    default:
        fail_damaged("a Draco attribute has a type that glTF lacks");
    }
}

int add_accessor(tinygltf::Model& model, tinygltf::Accessor accessor, Bytes contents) {
    tinygltf::BufferView& view = model.bufferViews.emplace_back();
    move_into_view(model, view, std::move(contents));
    accessor.bufferView = static_cast<int>(model.bufferViews.size()) - 1;
    accessor.byteOffset = 0;
    model.accessors.push_back(std::move(accessor));
    return static_cast<int>(model.accessors.size()) - 1;
}

/// The stream's count and type hold over those `declared`, which some exporters take from before compression.
int add_draco_attribute(tinygltf::Model& model, tinygltf::Accessor declared, const draco::Mesh& mesh,
                        const draco::PointAttribute& attribute) {
    if (tinygltf::GetNumComponentsInType(declared.type) != attribute.num_components())
        fail_damaged("a Draco attribute is not as wide as its accessor");
    declared.count = mesh.num_points();
    if (declared.componentType == TINYGLTF_COMPONENT_TYPE_FLOAT)
        declared.normalized = attribute.normalized();
    declared.componentType = component_type(attribute.data_type());
    const auto size = static_cast<std::size_t>(draco::DataTypeLength(attribute.data_type())) *
                      static_cast<std::size_t>(attribute.num_components());
    Bytes contents(size * declared.count);
    for (std::uint32_t point = 0; point < mesh.num_points(); ++point) {
        const draco::AttributeValueIndex value = attribute.mapped_index(draco::PointIndex(point));
        checked_index(value.value(), attribute.size(), "Draco value");
        std::memcpy(&contents[size * point], attribute.GetAddress(value), size);
    }
    return add_accessor(model, std::move(declared), std::move(contents));
}

int add_draco_indices(tinygltf::Model& model, const draco::Mesh& mesh) {
    Bytes contents(std::size_t{3} * mesh.num_faces() * sizeof(std::uint32_t));
    std::uint8_t* next = contents.data();
    for (std::uint32_t face = 0; face < mesh.num_faces(); ++face)
        for (const draco::PointIndex& corner : mesh.face(draco::FaceIndex(face))) {
            const std::uint32_t point = corner.value();
            std::memcpy(next, &point, sizeof point);
            next += sizeof point;
        }
    tinygltf::Accessor accessor;
    accessor.type = TINYGLTF_TYPE_SCALAR;
    accessor.componentType = TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
    accessor.count = std::size_t{3} * mesh.num_faces();
    return add_accessor(model, std::move(accessor), std::move(contents));
}

std::unique_ptr<draco::Mesh> decode_draco(std::span<const std::uint8_t> stream, std::string_view mesh_name) {
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char*>(stream.data()), stream.size());
    auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok())
        fail_damaged(fmt::format("Draco cannot decompress mesh '{}': {}", mesh_name, decoded.status().error_msg()));
    return std::move(decoded).value();
}

/// What a primitive's accessors say that it holds, which is known before anything is decompressed.
std::size_t declared_values(const tinygltf::Model& model, const tinygltf::Primitive& primitive) {
    const auto values = [&](int index) {
        const tinygltf::Accessor& accessor = checked_item(model.accessors, index, "accessor");
        check_limit(accessor.count, limits::array_values, "elements in one accessor");
        return accessor.count * std::max(tinygltf::GetNumComponentsInType(accessor.type), 1);
    };
    std::size_t total = primitive.indices < 0 ? 0 : values(primitive.indices);
    for (const auto& [name, accessor] : primitive.attributes)
        total += values(accessor);
    return total;
}

void decompress_primitive(tinygltf::Model& model, tinygltf::Primitive& primitive, std::string_view mesh_name) {
    if (primitive.mode < TINYGLTF_MODE_TRIANGLES) { // Points and lines are left out anyway.
        primitive.attributes.clear();
        primitive.indices = -1;
        return;
    }
    const Value compressed = extension(primitive.extensions, draco_extension);
    const auto mesh = decode_draco(view_bytes(model, index_or(member(compressed, "bufferView"), -1)), mesh_name);
    check_limit(std::size_t{3} * mesh->num_faces(), limits::corners, "triangle corners");
    check_limit(mesh->num_points(), limits::corners, "vertices in one mesh");
    const Value ids = member(compressed, "attributes");
    for (auto& [name, accessor] : primitive.attributes) {
        if (!ids.Has(name)) {
            if (model.accessors[accessor].bufferView < 0 && !model.accessors[accessor].sparse.isSparse)
                fail_damaged(fmt::format("mesh '{}' has no data for its {}", mesh_name, name));
            continue;
        }
        const draco::PointAttribute* attribute = mesh->GetAttributeByUniqueId(index_or(ids.Get(name), -1));
        if (!attribute)
            fail_damaged(fmt::format("the Draco data of mesh '{}' lacks its {}", mesh_name, name));
        accessor = add_draco_attribute(model, model.accessors[accessor], *mesh, *attribute);
    }
    primitive.indices = add_draco_indices(model, *mesh);
    primitive.mode = TINYGLTF_MODE_TRIANGLES; // Draco gives a list even for a strip.
}

} // namespace

void decompress_draco(tinygltf::Model& model) {
    std::vector<std::pair<tinygltf::Primitive*, std::string_view>> compressed;
    std::size_t declared = 0;
    for (tinygltf::Mesh& mesh : model.meshes)
        for (tinygltf::Primitive& primitive : mesh.primitives)
            if (primitive.extensions.contains(draco_extension)) {
                compressed.emplace_back(&primitive, mesh.name);
                declared += declared_values(model, primitive);
            }
    check_limit(declared, limits::total_values, "numbers once decompressed");
    std::size_t decoded = 0;
    for (const auto& [primitive, mesh_name] : compressed) {
        decompress_primitive(model, *primitive, mesh_name);
        decoded += declared_values(model, *primitive);
        check_limit(decoded, limits::total_values, "numbers once decompressed");
    }
}

} // namespace wingbeat::gltf
