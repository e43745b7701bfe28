#include "baker/scene/gltf/primitive.h"

#include "baker/scene/import_limits.h"
#include "baker/scene/mesh/add_mesh.h"
#include "baker/scene/problems.h"

#include <numeric>

namespace wingbeat::gltf {
namespace {

/// Empty if there is no such attribute. A three-number colour gets an alpha of 1.
template <int Width>
std::vector<glm::vec<Width, float>> read_attribute(const tinygltf::Model& model,
                                                   const std::map<std::string, int>& attributes,
                                                   const std::string& name, std::size_t vertex_count) {
    const auto found = attributes.find(name);
    if (found == attributes.end())
        return {};
    const tinygltf::Accessor& accessor = checked_item(model.accessors, found->second, "accessor");
    if (accessor.count != vertex_count)
        fail_damaged(fmt::format("{} has {} elements for {} vertices", name, accessor.count, vertex_count));
    const bool lacks_alpha = name.starts_with("COLOR") && accessor.type == TINYGLTF_TYPE_VEC3;
    const int width = Width - (lacks_alpha ? 1 : 0);
    const std::vector<double> numbers = read_accessor(model, found->second, width);
    std::vector vectors(vertex_count, glm::vec<Width, float>(1));
    for (std::size_t vertex = 0; vertex < vertex_count; ++vertex)
        for (int i = 0; i < width; ++i)
            vectors[vertex][i] = static_cast<float>(numbers[vertex * width + i]);
    return vectors;
}

template <int Width>
auto read_sets(const tinygltf::Model& model, const tinygltf::Primitive& primitive, std::string_view prefix,
               std::size_t vertex_count, std::size_t most_sets) {
    std::vector<std::vector<glm::vec<Width, float>>> sets;
    while (sets.size() < most_sets) {
        auto set =
            read_attribute<Width>(model, primitive.attributes, fmt::format("{}_{}", prefix, sets.size()), vertex_count);
        if (set.empty())
            break;
        sets.push_back(std::move(set));
    }
    return sets;
}

std::vector<std::uint32_t> read_triangles(const tinygltf::Model& model, const tinygltf::Primitive& primitive,
                                          std::size_t vertex_count) {
    std::vector<std::uint32_t> order;
    if (primitive.indices >= 0) {
        for (const double index : read_accessor(model, primitive.indices, 1))
            order.push_back(checked_index(index, vertex_count, "vertex"));
    } else {
        order.resize(vertex_count);
        std::iota(order.begin(), order.end(), 0);
    }
    if (primitive.mode == TINYGLTF_MODE_TRIANGLES) {
        order.resize(order.size() / 3 * 3);
        return order;
    }
    std::vector<std::uint32_t> triangles;
    for (std::size_t i = 0; i + 2 < order.size(); ++i) {
        if (primitive.mode == TINYGLTF_MODE_TRIANGLE_STRIP)
            triangles.insert(triangles.end(), {order[i], order[i + 1 + i % 2], order[i + 2 - i % 2]});
        else if (primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN)
            triangles.insert(triangles.end(), {order[i + 1], order[i + 2], order[0]});
    }
    return triangles;
}

void read_influences(Mesh& mesh, const tinygltf::Model& model, const tinygltf::Primitive& primitive,
                     std::span<const std::uint32_t> joints) {
    const std::size_t count = mesh.geometry.positions.size();
    const auto joint_sets = read_sets<4>(model, primitive, "JOINTS", count, primitive.attributes.size());
    const auto weight_sets = read_sets<4>(model, primitive, "WEIGHTS", count, primitive.attributes.size());
    if (joint_sets.size() != weight_sets.size())
        fail_damaged("a mesh's JOINTS and WEIGHTS do not pair up");
    std::vector<Influence> influences;
    for (std::size_t vertex = 0; vertex < count; ++vertex) {
        influences.clear();
        for (std::size_t set = 0; set < joint_sets.size(); ++set)
            for (int i = 0; i < 4; ++i)
                if (const float weight = weight_sets[set][vertex][i]; weight > 0)
                    influences.push_back(
                        {joints[checked_index(joint_sets[set][vertex][i], joints.size(), "joint")], weight});
        add_influences(mesh, influences);
    }
}

} // namespace

Mesh read_primitive(const tinygltf::Model& model, const tinygltf::Primitive& primitive,
                    std::span<const std::uint32_t> joints, std::uint32_t first_weight) {
    Mesh mesh;
    const auto& attributes = primitive.attributes;
    if (!attributes.contains("POSITION"))
        return mesh;
    const std::size_t count = checked_item(model.accessors, attributes.at("POSITION"), "accessor").count;
    Geometry& geometry = mesh.geometry;
    geometry.positions = read_attribute<3>(model, attributes, "POSITION", count);
    geometry.normals = read_attribute<3>(model, attributes, "NORMAL", count);
    if (!geometry.normals.empty()) // The specification ignores tangents that come without normals.
        geometry.tangents = read_attribute<4>(model, attributes, "TANGENT", count);
    geometry.uv_sets = read_sets<2>(model, primitive, "TEXCOORD", count, limits::attribute_sets);
    geometry.colour_sets = read_sets<4>(model, primitive, "COLOR", count, limits::attribute_sets);
    geometry.indices = read_triangles(model, primitive, count);
    if (!joints.empty())
        read_influences(mesh, model, primitive, joints);
    for (const auto& target : primitive.targets) {
        const auto offsets = [&](const std::string& name, bool wanted) {
            return wanted ? read_attribute<3>(model, target, name, count) : std::vector<glm::vec3>();
        };
        mesh.morphs.push_back(sparse_morph(first_weight++, offsets("POSITION", true),
                                           offsets("NORMAL", !geometry.normals.empty()),
                                           offsets("TANGENT", !geometry.tangents.empty())));
    }
    return mesh;
}

} // namespace wingbeat::gltf
