#include "base/error.h"
#include "base/shallow_json.h"
#include "formats/glb.h"

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstring>

namespace wingbeat {
namespace {

using Json = nlohmann::json;
using View = std::span<const std::uint8_t>;

void require(bool condition) {
    if (!condition)
        fail(Fault::input, "a .glb file in it is damaged, or was saved by another program");
}

View slice(View bytes, std::size_t offset, std::size_t size) {
    require(offset <= bytes.size() && size <= bytes.size() - offset);
    return bytes.subspan(offset, size);
}

View chunk_at(View file, std::size_t offset) {
    std::uint32_t size = 0;
    std::memcpy(&size, slice(file, offset, 4).data(), 4);
    return slice(file, offset + 8, size);
}

struct Document {
    Json json;
    View binary;

    const Json& item(const char* list, const Json& index) const { return json.at(list).at(index.get<std::size_t>()); }

    template <typename T>
    std::vector<T> contents(const Json& user) const {
        const Json& view = item("bufferViews", user.at("bufferView"));
        const View bytes = slice(binary, view.at("byteOffset"), view.at("byteLength"));
        require(!bytes.empty() && bytes.size() % sizeof(T) == 0);
        std::vector<T> values(bytes.size() / sizeof(T));
        std::memcpy(values.data(), bytes.data(), bytes.size());
        return values;
    }
};

template <int N>
glm::vec<N, float> vector(const Json& numbers) {
    glm::vec<N, float> result;
    for (int i = 0; i < N; ++i)
        result[i] = numbers.at(i);
    return result;
}

template <typename Vector>
bool is_finite(const Vector& numbers) {
    return !glm::any(glm::isnan(numbers)) && !glm::any(glm::isinf(numbers));
}

BakedMesh read_mesh(const Document& document, const Json& json) {
    const Json& primitive = json.at("primitives").at(0);
    BakedMesh mesh{.name = json.at("name"), .material = primitive.at("material")};
    Geometry& geometry = mesh.geometry;
    const auto read = [&]<typename T>(const std::string& name, std::vector<T>& values) {
        const Json& attributes = primitive.at("attributes");
        if (!attributes.contains(name))
            return false;
        values = document.contents<T>(document.item("accessors", attributes[name]));
        require(values.size() == geometry.positions.size() && std::ranges::all_of(values, is_finite<T>));
        return true;
    };
    require(read("POSITION", geometry.positions) && read("NORMAL", geometry.normals));
    read("TANGENT", geometry.tangents);
    for (std::vector<glm::vec2> set; read(fmt::format("TEXCOORD_{}", geometry.uv_sets.size()), set);)
        geometry.uv_sets.push_back(set);
    for (std::vector<glm::vec4> set; read(fmt::format("COLOR_{}", geometry.colour_sets.size()), set);)
        geometry.colour_sets.push_back(set);
    geometry.indices = document.contents<std::uint32_t>(document.item("accessors", primitive.at("indices")));
    require(geometry.indices.size() % 3 == 0 && std::ranges::max(geometry.indices) < geometry.positions.size());
    if (json.contains("extras"))
        mesh.source_vertices = document.contents<std::uint32_t>(json["extras"].at("source_vertices"));
    return mesh;
}

TextureUse read_texture(const Document& document, const Json& owner, const char* key) {
    if (!owner.contains(key))
        return {};
    const Json& info = owner[key];
    const Json& texture = document.item("textures", info.at("index"));
    const Json& sampler = document.item("samplers", texture.at("sampler"));
    const Json& source =
        (texture.contains("source") ? texture : texture.at("extensions").at("KHR_texture_basisu")).at("source");
    require(document.item("images", source).is_object());
    TextureUse use{.picture = source,
                   .uv_set = info.at("texCoord"),
                   .wrap_u = sampler.at("wrapS"),
                   .wrap_v = sampler.at("wrapT"),
                   .nearest = sampler.at("magFilter") == 9728};
    if (info.contains("extensions")) {
        const Json& transform = info["extensions"].at("KHR_texture_transform");
        use.offset = vector<2>(transform.at("offset"));
        use.rotation = transform.at("rotation");
        use.scale = vector<2>(transform.at("scale"));
    }
    return use;
}

std::map<std::string, MaterialExtension> read_extensions(const Document& document, const Json& material) {
    std::map<std::string, MaterialExtension> extensions;
    if (!material.contains("extensions"))
        return extensions;
    for (const auto& [name, json] : material["extensions"].items()) {
        MaterialExtension& extension = extensions[name];
        for (const auto& [key, value] : json.items()) {
            if (value.is_object()) {
                extension.textures[key] = read_texture(document, json, key.c_str());
                extension.normal_scale = value.value("scale", extension.normal_scale);
            } else {
                extension.factors[key] =
                    value.is_array() ? value.get<std::vector<float>>() : std::vector{value.get<float>()};
                require(!extension.factors[key].empty());
            }
        }
    }
    return extensions;
}

Material read_material(const Document& document, const Json& json) {
    const Json& surface = json.at("pbrMetallicRoughness");
    const std::string mode = json.at("alphaMode");
    return {.name = json.at("name"),
            .base_colour = vector<4>(surface.at("baseColorFactor")),
            .metallic = surface.at("metallicFactor"),
            .roughness = surface.at("roughnessFactor"),
            .emissive = vector<3>(json.at("emissiveFactor")),
            .normal_scale = json.value("/normalTexture/scale"_json_pointer, 1.0F),
            .occlusion_strength = json.value("/occlusionTexture/strength"_json_pointer, 1.0F),
            .alpha_mode = mode == "MASK" ? AlphaMode::mask : (mode == "BLEND" ? AlphaMode::blend : AlphaMode::opaque),
            .alpha_cutoff = json.value("alphaCutoff", 0.5F),
            .double_sided = json.at("doubleSided"),
            .base_colour_texture = read_texture(document, surface, "baseColorTexture"),
            .metallic_roughness_texture = read_texture(document, surface, "metallicRoughnessTexture"),
            .normal_texture = read_texture(document, json, "normalTexture"),
            .occlusion_texture = read_texture(document, json, "occlusionTexture"),
            .emissive_texture = read_texture(document, json, "emissiveTexture"),
            .extensions = read_extensions(document, json)};
}

/// Moves the last materials, which are variants, into those that they stand in for.
void gather_variants(const Document& document, MeshFile& contents) {
    const std::vector<Material> all = contents.materials;
    std::size_t first_variant = all.size();
    for (std::size_t mesh = 0; mesh < contents.meshes.size(); ++mesh) {
        const Json& primitive = document.json["meshes"][mesh]["primitives"][0];
        if (!primitive.contains("extensions"))
            continue;
        const Json& choices = document.json.at("extensions").at(variants_extension).at("variants");
        std::vector<Material> variants;
        for (const Json& mapping : primitive["extensions"].at(variants_extension).at("mappings")) {
            const std::size_t index = mapping.at("material");
            require(index < all.size() && contents.meshes[mesh].material < index);
            variants.emplace_back(all[index]).variant =
                choices.at(mapping.at("variants").at(0).get<std::size_t>()).at("name");
            first_variant = std::min(first_variant, index);
        }
        require(!variants.empty());
        contents.materials[contents.meshes[mesh].material].variants = std::move(variants);
    }
    contents.materials.resize(first_variant);
}

} // namespace

MeshFile decode_glb(View file) {
    constexpr std::size_t file_header = 12, chunk_header = 8;
    MeshFile contents;
    try {
        const View text = chunk_at(file, file_header);
        const Document document{parse_shallow_json<Json>(text),
                                chunk_at(file, file_header + chunk_header + text.size())};
        for (const Json& mesh : document.json.at("meshes"))
            contents.meshes.push_back(read_mesh(document, mesh));
        for (const Json& material : document.json.at("materials"))
            contents.materials.push_back(read_material(document, material));
        gather_variants(document, contents);
        for (const Json& image : document.json.value("images", Json::array()))
            contents.pictures.push_back({image.at("name"), document.contents<std::uint8_t>(image)});
    } catch (const Json::exception&) {
        require(false);
    }
    return contents;
}

} // namespace wingbeat
