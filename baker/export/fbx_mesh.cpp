// Assimp 5.2.5 is no use here: the binary FBX that it writes lacks the records that end lists, and cannot be read.

#include "baker/export/fbx_mesh.h"

#include "baker/export/proxy.h"
#include "baker/scene/fbx/layers.h"

#include <fmt/format.h>

#include <algorithm>

namespace wingbeat {
namespace {

using fbx::BinaryWriter;
using namespace std::string_view_literals;

constexpr std::int32_t version = 7500;
constexpr std::int64_t document_id = 1, model_id = 2, geometry_id = 3, first_material_id = 4;

// Autodesk's reader checks that a file's id, time and footer belong together. These do.
constexpr std::string_view file_id = "\x28\xB3\x2A\xEB\xB6\x24\xCC\xC2\xBF\xC8\xB0\x2A\xA9\x2B\xFC\xF1";
constexpr std::string_view creation_time = "1970-01-01 10:00:00:000";
constexpr std::string_view footer_id = "\xFA\xBC\xAB\x09\xD0\xC8\xD4\x66\xB1\x76\xFB\x83\x1C\xF7\x26\x7E";
constexpr std::string_view footer_end = "\xF8\x5A\x8C\x6A\xDE\xF5\xD9\x7E\xEC\xE9\x0C\xE3\x75\x8F\x29\x0B";

std::string object_name(std::string_view name, std::string_view kind) {
    return fmt::format("{}{}{}", name, "\0\1"sv, kind);
}

void write_header(BinaryWriter& out, FbxSpace space) {
    out.open("FBXHeaderExtension");
    out.add("FBXHeaderVersion", 1003);
    out.add("FBXVersion", version);
    out.add("EncryptionType", 0);
    out.add("Creator", "Wingbeat");
    out.close();
    out.add("FileId", file_id);
    out.add("CreationTime", creation_time);
    out.add("Creator", "Wingbeat");

    out.open("GlobalSettings");
    out.add("Version", 1000);
    out.open("Properties70");
    for (const auto& [axis, index] : {std::pair{"UpAxis", 1}, {"FrontAxis", 2}, {"CoordAxis", 0}}) {
        out.add("P", axis, "int", "Integer", "", index);
        out.add("P", fmt::format("{}Sign", axis), "int", "Integer", "", 1);
    }
    for (const char* unit : {"UnitScaleFactor", "OriginalUnitScaleFactor"})
        out.add("P", unit, "double", "Number", "", space == FbxSpace::metres ? 100.0 : 1.0);
    out.close();
    out.close();

    out.open("Documents");
    out.add("Count", 1);
    out.open("Document", document_id, "Scene", "Scene");
    out.add("RootNode", std::int64_t{0});
    out.close();
    out.close();
    out.open("References");
    out.close();
}

void write_definitions(BinaryWriter& out, std::int32_t materials) {
    out.open("Definitions");
    out.add("Version", 100);
    out.add("Count", 3 + materials);
    for (const auto& [kind, count] :
         {std::pair{"GlobalSettings", 1}, {"Model", 1}, {"Geometry", 1}, {"Material", materials}}) {
        out.open("ObjectType", kind);
        out.add("Count", count);
        out.close();
    }
    out.close();
}

/// The components of `value(geometry, vertex)` for every vertex of every mesh.
template <typename Value>
std::vector<double> gather(const MeshFile& contents, Value value) {
    std::vector<double> numbers;
    for (const BakedMesh& mesh : contents.meshes)
        for (std::size_t vertex = 0; vertex < mesh.geometry.positions.size(); ++vertex) {
            const auto vector = value(mesh.geometry, vertex);
            numbers.insert(numbers.end(), &vector[0], &vector[0] + vector.length());
        }
    return numbers;
}

void write_geometry(BinaryWriter& out, const MeshFile& contents, const std::string& name, FbxSpace space) {
    std::vector<std::int32_t> corners, materials;
    std::size_t vertices = 0, colour_sets = 0;
    for (std::size_t mesh = 0; mesh < contents.meshes.size(); ++mesh) {
        const Geometry& geometry = contents.meshes[mesh].geometry;
        for (const std::uint32_t index : geometry.indices)
            corners.push_back(static_cast<std::int32_t>(vertices + index));
        materials.resize(corners.size() / 3, static_cast<std::int32_t>(mesh));
        vertices += geometry.positions.size();
        colour_sets = std::max(colour_sets, geometry.colour_sets.size());
    }
    std::vector<std::int32_t> polygons = corners;
    for (std::size_t last = 2; last < polygons.size(); last += 3)
        polygons[last] = ~polygons[last];

    const auto turn = [=](glm::vec3 v) { return space == FbxSpace::blender ? glm::vec3(v.x, -v.z, v.y) : v; };
    const float scale = space == FbxSpace::centimetres ? 100 : 1;
    out.open("Geometry", geometry_id, object_name(name, "Geometry"), "Mesh");
    out.add("GeometryVersion", 124);
    out.add("Vertices",
            gather(contents, [&](const Geometry& g, std::size_t i) { return scale * turn(g.positions[i]); }));
    out.add("PolygonVertexIndex", polygons);

    const std::size_t uv_sets = contents.meshes.front().geometry.uv_sets.size();
    std::vector<std::vector<fbx::LayerElement>> layers(std::max(uv_sets, colour_sets));
    const auto open_element = [&](const char* kind, std::size_t layer, std::string_view label, const char* mapping) {
        layers[layer].push_back({kind, static_cast<int>(layer)});
        open_layer_element(out, layers[layer].back(), label, mapping);
    };
    const auto add_attribute = [&](const char* kind, std::size_t layer, std::string_view label, const char* values_key,
                                   const char* index_key, const std::vector<double>& values) {
        open_element(kind, layer, label, "ByPolygonVertex");
        out.add(values_key, values);
        out.add(index_key, corners);
        out.close();
    };
    add_attribute("LayerElementNormal", 0, "", "Normals", "NormalsIndex",
                  gather(contents, [&](const Geometry& g, std::size_t i) { return turn(g.normals[i]); }));
    for (std::size_t set = 0; set < colour_sets; ++set)
        add_attribute("LayerElementColor", set, fmt::format("Colour{}", set), "Colors", "ColorIndex",
                      gather(contents, [&](const Geometry& g, std::size_t i) {
                          return set < g.colour_sets.size() ? g.colour_sets[set][i] : glm::vec4(1);
                      }));
    for (std::size_t set = 0; set < uv_sets; ++set)
        add_attribute("LayerElementUV", set, set == proxy_lookup_set ? "VAT_UV" : fmt::format("UV{}", set), "UV",
                      "UVIndex", gather(contents, [&](const Geometry& g, std::size_t i) {
                          return glm::dvec2(g.uv_sets[set][i].x, 1.0 - g.uv_sets[set][i].y);
                      }));
    open_element("LayerElementMaterial", 0, "", "ByPolygon");
    out.add("Materials", materials);
    out.close();

    for (int layer = 0; layer < std::ssize(layers); ++layer)
        write_layer(out, layer, layers[layer]);
    out.close();
}

void write_model(BinaryWriter& out, const std::string& name, FbxSpace space) {
    const bool blender = space == FbxSpace::blender;
    const double scale = blender ? 100 : 1;
    out.open("Model", model_id, object_name(name, "Model"), "Mesh");
    out.add("Version", 232);
    out.open("Properties70");
    out.add("P", "Lcl Rotation", "Lcl Rotation", "", "A", blender ? -90.0 : 0.0, 0.0, 0.0);
    out.add("P", "Lcl Scaling", "Lcl Scaling", "", "A", scale, scale, scale);
    out.add("P", "DefaultAttributeIndex", "int", "Integer", "", 0);
    out.close();
    out.close();
}

void write_material(BinaryWriter& out, std::int64_t id, const Material& material) {
    const glm::dvec4 colour = material.base_colour;
    out.open("Material", id, object_name(material.name, "Material"), "");
    out.add("Version", 102);
    out.add("ShadingModel", "Phong");
    out.open("Properties70");
    out.add("P", "DiffuseColor", "Color", "", "A", colour.r, colour.g, colour.b);
    out.close();
    out.close();
}

Bytes finish(BinaryWriter& out) {
    Bytes file = out.finish();
    // The id is raw data, which differs from text only in the letter before its length.
    const std::span id = as_bytes(file_id);
    std::search(file.begin(), file.end(), id.begin(), id.end())[-5] = 'R';

    file.insert(file.end(), footer_id.begin(), footer_id.end());
    file.resize((file.size() + 4) / 16 * 16 + 16);
    file.insert(file.end(), {version & 0xFF, version >> 8, 0, 0});
    file.resize(file.size() + 120);
    file.insert(file.end(), footer_end.begin(), footer_end.end());
    return file;
}

} // namespace

Bytes encode_fbx(const MeshFile& contents, const std::string& name, FbxSpace space) {
    const auto materials = static_cast<std::int32_t>(contents.meshes.size());
    BinaryWriter out;
    write_header(out, space);
    write_definitions(out, materials);

    out.open("Objects");
    write_geometry(out, contents, name, space);
    write_model(out, name, space);
    for (std::int32_t i = 0; i < materials; ++i)
        write_material(out, first_material_id + i, contents.materials[contents.meshes[i].material]);
    out.close();

    out.open("Connections");
    out.add("C", "OO", model_id, std::int64_t{0});
    out.add("C", "OO", geometry_id, model_id);
    for (std::int32_t i = 0; i < materials; ++i)
        out.add("C", "OO", first_material_id + i, model_id);
    out.close();
    return finish(out);
}

} // namespace wingbeat
