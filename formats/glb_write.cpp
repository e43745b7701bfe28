#include "formats/glb.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>

namespace wingbeat {
namespace {

using Json = nlohmann::json;

constexpr int vertex_target = 34962;
constexpr int index_target = 34963;
constexpr const char* basisu_extension = "KHR_texture_basisu";

/// The item's place in a list, to which it is added if it is new.
std::size_t add_once(Json& list, const Json& item) {
    std::size_t index = 0;
    while (index < list.size() && list[index] != item)
        ++index;
    list[index] = item;
    return index;
}

struct Draft {
    Json json = {{"asset", {{"version", "2.0"}, {"generator", "Wingbeat"}}}, {"scene", 0}};
    Bytes binary;
    std::vector<bool> ktx2_pictures;

    std::size_t add(const char* list, Json item) {
        json[list].push_back(std::move(item));
        return json[list].size() - 1;
    }

    void note_extension(const std::string& name) { add_once(json["extensionsUsed"], name); }
};

template <int N>
Json numbers(glm::vec<N, float> vector) {
    return std::vector<float>(&vector[0], &vector[0] + N);
}

template <typename T>
std::size_t add_view(Draft& document, const std::vector<T>& values, int target = 0) {
    Json view = {{"buffer", 0}, {"byteOffset", document.binary.size()}, {"byteLength", values.size() * sizeof(T)}};
    if (target)
        view["target"] = target;
    const auto* first = reinterpret_cast<const std::uint8_t*>(values.data());
    document.binary.insert(document.binary.end(), first, first + values.size() * sizeof(T));
    document.binary.resize((document.binary.size() + 3) / 4 * 4);
    return document.add("bufferViews", view);
}

template <int N>
std::size_t add_attribute(Draft& document, const std::vector<glm::vec<N, float>>& values) {
    return document.add("accessors", {{"bufferView", add_view(document, values, vertex_target)},
                                      {"componentType", 5126},
                                      {"count", values.size()},
                                      {"type", fmt::format("VEC{}", N)}});
}

void add_mesh(Draft& document, const BakedMesh& mesh) {
    const Geometry& geometry = mesh.geometry;
    Json attributes = {{"POSITION", add_attribute(document, geometry.positions)}};
    Box bounds;
    for (const glm::vec3& position : geometry.positions)
        bounds.add(position);
    document.json["accessors"].back().update({{"min", numbers(bounds.min)}, {"max", numbers(bounds.max)}});
    attributes["NORMAL"] = add_attribute(document, geometry.normals);
    if (!geometry.tangents.empty())
        attributes["TANGENT"] = add_attribute(document, geometry.tangents);
    for (std::size_t set = 0; set < geometry.uv_sets.size(); ++set)
        attributes[fmt::format("TEXCOORD_{}", set)] = add_attribute(document, geometry.uv_sets[set]);
    for (std::size_t set = 0; set < geometry.colour_sets.size(); ++set)
        attributes[fmt::format("COLOR_{}", set)] = add_attribute(document, geometry.colour_sets[set]);
    const std::size_t indices =
        document.add("accessors", {{"bufferView", add_view(document, geometry.indices, index_target)},
                                   {"componentType", 5125},
                                   {"count", geometry.indices.size()},
                                   {"type", "SCALAR"}});
    const Json primitive = {{"attributes", attributes}, {"indices", indices}, {"material", mesh.material}};
    const std::size_t index = document.add("meshes", {{"name", mesh.name}, {"primitives", Json::array({primitive})}});
    // Not an attribute, so that it costs an engine nothing.
    if (!mesh.source_vertices.empty())
        document.json["meshes"][index]["extras"]["source_vertices"]["bufferView"] =
            add_view(document, mesh.source_vertices);
    document.json["scenes"][0]["nodes"].push_back(document.add("nodes", {{"name", mesh.name}, {"mesh", index}}));
}

void add_texture(Draft& document, Json& owner, const char* key, const TextureUse& use, Json info = Json::object()) {
    if (use.picture < 0)
        return;
    constexpr int nearest = 9728, linear = 9729, trilinear = 9987;
    const std::size_t sampler = document.add("samplers", {{"wrapS", use.wrap_u},
                                                          {"wrapT", use.wrap_v},
                                                          {"magFilter", use.nearest ? nearest : linear},
                                                          {"minFilter", use.nearest ? nearest : trilinear}});
    Json texture = {{"sampler", sampler}};
    (document.ktx2_pictures.at(use.picture) ? texture["extensions"][basisu_extension] : texture)["source"] =
        use.picture;
    info["index"] = document.add("textures", texture);
    info["texCoord"] = use.uv_set;
    if (use.offset != glm::vec2(0) || use.rotation != 0 || use.scale != glm::vec2(1)) {
        info["extensions"]["KHR_texture_transform"] = {
            {"offset", numbers(use.offset)}, {"rotation", use.rotation}, {"scale", numbers(use.scale)}};
        document.note_extension("KHR_texture_transform");
    }
    owner[key] = info;
}

Json add_extension(Draft& document, const MaterialExtension& extension) {
    Json json = Json::object();
    for (const auto& [key, factor] : extension.factors)
        json[key] = factor.size() == 1 ? Json(factor[0]) : Json(factor);
    for (const auto& [key, use] : extension.textures)
        add_texture(document, json, key.c_str(), use,
                    key.ends_with("NormalTexture") ? Json{{"scale", extension.normal_scale}} : Json::object());
    return json;
}

std::size_t add_material(Draft& document, const Material& material) {
    constexpr std::array modes = {"OPAQUE", "MASK", "BLEND"};
    Json surface = {{"baseColorFactor", numbers(material.base_colour)},
                    {"metallicFactor", material.metallic},
                    {"roughnessFactor", material.roughness}};
    add_texture(document, surface, "baseColorTexture", material.base_colour_texture);
    add_texture(document, surface, "metallicRoughnessTexture", material.metallic_roughness_texture);
    Json json = {{"name", material.name},
                 {"pbrMetallicRoughness", surface},
                 {"emissiveFactor", numbers(material.emissive)},
                 {"alphaMode", modes[static_cast<std::size_t>(material.alpha_mode)]},
                 {"doubleSided", material.double_sided}};
    if (material.alpha_mode == AlphaMode::mask)
        json["alphaCutoff"] = material.alpha_cutoff;
    add_texture(document, json, "normalTexture", material.normal_texture, {{"scale", material.normal_scale}});
    add_texture(document, json, "occlusionTexture", material.occlusion_texture,
                {{"strength", material.occlusion_strength}});
    add_texture(document, json, "emissiveTexture", material.emissive_texture);
    for (const auto& [name, extension] : material.extensions) {
        json["extensions"][name] = add_extension(document, extension);
        document.note_extension(name);
    }
    return document.add("materials", json);
}

/// Variants go after all the other materials, which keep their numbers.
void add_variants(Draft& document, const MeshFile& contents) {
    std::map<std::uint32_t, Json> mappings_of_material;
    for (std::size_t mesh = 0; mesh < contents.meshes.size(); ++mesh) {
        const std::uint32_t material = contents.meshes[mesh].material;
        if (material >= contents.materials.size() || contents.materials[material].variants.empty())
            continue;
        Json& mappings = mappings_of_material[material];
        if (mappings.is_null())
            for (const Material& variant : contents.materials[material].variants) {
                const std::size_t choice =
                    add_once(document.json["extensions"][variants_extension]["variants"], {{"name", variant.variant}});
                mappings.push_back(
                    {{"material", add_material(document, variant)}, {"variants", Json::array({choice})}});
            }
        document.json["meshes"][mesh]["primitives"][0]["extensions"][variants_extension]["mappings"] = mappings;
        document.note_extension(variants_extension);
    }
}

void add_image(Draft& document, const Picture& picture) {
    const char* type = picture.file.at(0) == 0xFF ? "image/jpeg" : "image/png";
    document.ktx2_pictures.push_back(is_ktx2(picture.file));
    if (is_ktx2(picture.file)) {
        type = "image/ktx2";
        document.note_extension(basisu_extension);
        add_once(document.json["extensionsRequired"], basisu_extension); // As there is no fallback.
    }
    document.add("images",
                 {{"name", picture.name}, {"bufferView", add_view(document, picture.file)}, {"mimeType", type}});
}

void append_little_endian(Bytes& file, std::size_t word) {
    for (int shift = 0; shift < 32; shift += 8)
        file.push_back(static_cast<std::uint8_t>(word >> shift));
}

} // namespace

Bytes encode_glb(const MeshFile& contents) {
    Draft document;
    for (const BakedMesh& mesh : contents.meshes)
        add_mesh(document, mesh);
    for (const Picture& picture : contents.pictures)
        add_image(document, picture);
    for (const Material& material : contents.materials)
        add_material(document, material);
    add_variants(document, contents);
    document.add("buffers", {{"byteLength", document.binary.size()}});

    std::string text = document.json.dump(-1, ' ', false, Json::error_handler_t::replace);
    text.resize((text.size() + 3) / 4 * 4, ' ');
    constexpr std::size_t magic = 0x46546C67, json_chunk = 0x4E4F534A, binary_chunk = 0x004E4942, headers = 28;
    Bytes file;
    for (const std::size_t word :
         {magic, std::size_t{2}, headers + text.size() + document.binary.size(), text.size(), json_chunk})
        append_little_endian(file, word);
    file.insert(file.end(), text.begin(), text.end());
    append_little_endian(file, document.binary.size());
    append_little_endian(file, binary_chunk);
    file.insert(file.end(), document.binary.begin(), document.binary.end());
    return file;
}

} // namespace wingbeat
