#include "baker/scene/gltf/materials.h"

#include "baker/scene/gltf/material_extensions.h"
#include "baker/scene/problems.h"

#include <glm/matrix.hpp>

namespace wingbeat::gltf {
namespace {

Material read_material(const tinygltf::Material& source, TextureReader& textures) {
    const auto texture = [&](const auto& info) {
        return read_texture(textures, info.index, info.texCoord, extension(info.extensions, "KHR_texture_transform"));
    };
    Material material{.name = source.name,
                      .emissive = vector_or(source.emissiveFactor, glm::vec3(0)),
                      .normal_scale = static_cast<float>(source.normalTexture.scale),
                      .occlusion_strength = static_cast<float>(source.occlusionTexture.strength),
                      .alpha_mode = source.alphaMode == "MASK"    ? AlphaMode::mask
                                    : source.alphaMode == "BLEND" ? AlphaMode::blend
                                                                  : AlphaMode::opaque,
                      .alpha_cutoff = static_cast<float>(source.alphaCutoff),
                      .double_sided = source.doubleSided,
                      .normal_texture = texture(source.normalTexture),
                      .occlusion_texture = texture(source.occlusionTexture),
                      .emissive_texture = texture(source.emissiveTexture)};
    read_material_extensions(material, source.extensions, textures);

    if (const Value glossy = extension(source.extensions, "KHR_materials_pbrSpecularGlossiness"); glossy.IsObject()) {
        convert_specular_glossiness(material, glossy, textures);
    } else {
        const tinygltf::PbrMetallicRoughness& surface = source.pbrMetallicRoughness;
        material.base_colour = vector_or(surface.baseColorFactor, glm::vec4(1));
        material.base_colour_texture = texture(surface.baseColorTexture);
        material.metallic = static_cast<float>(surface.metallicFactor);
        material.roughness = static_cast<float>(surface.roughnessFactor);
        material.metallic_roughness_texture = texture(surface.metallicRoughnessTexture);
    }
    return material;
}

std::map<std::string, std::uint32_t> variants_of(const tinygltf::Model& model, const tinygltf::Primitive& primitive) {
    const Value::Array mappings = items_of(member(extension(primitive.extensions, variants_extension), "mappings"));
    if (mappings.empty())
        return {};
    const Value::Array variants = items_of(member(extension(model.extensions, variants_extension), "variants"));
    std::map<std::string, std::uint32_t> materials;
    for (const Value& mapping : mappings)
        for (const Value& listed : items_of(member(mapping, "variants"))) {
            const int index = index_or(listed, -1);
            const Value name = member(checked_item(variants, index, "variant"), "name");
            materials[text_or(name, fmt::format("variant_{}", index))] =
                checked_index(index_or(member(mapping, "material"), -1), model.materials.size(), "material");
        }
    return materials;
}

} // namespace

void add_materials(Scene& scene, const tinygltf::Model& model, const std::filesystem::path& path) {
    TextureReader textures{scene, model, path};
    for (const tinygltf::Material& source : model.materials)
        scene.materials.push_back(read_material(source, textures));
}

std::uint32_t material_of(Scene& scene, AddedMaterials& added, const tinygltf::Model& model,
                          const tinygltf::Primitive& primitive) {
    const int own = primitive.material;
    if (own >= 0)
        checked_index(own, model.materials.size(), "material");
    const auto variants = variants_of(model, primitive);
    if (own >= 0 && variants.empty())
        return own;
    const auto [entry, is_new] = added.try_emplace({own, variants}, static_cast<std::uint32_t>(scene.materials.size()));
    if (is_new) {
        Material material = own < 0 ? Material{.name = "default", .metallic = 1} : scene.materials[own];
        for (const auto& [name, index] : variants)
            material.variants.emplace_back(scene.materials[index]).variant = name;
        scene.materials.push_back(std::move(material));
    }
    return entry->second;
}

void move_thickness_to_world(Scene& scene) {
    std::vector<bool> moved(scene.materials.size());
    for (const Mesh& mesh : scene.meshes) {
        const Joint& joint = scene.joints[mesh.influences[0].joint];
        const double size = std::cbrt(std::abs(glm::determinant(scene.rest.nodes[joint.node] * joint.bind)));
        if (moved[mesh.material] || !(size > 0))
            continue;
        scale_volume(scene.materials[mesh.material], static_cast<float>(size), 1);
        moved[mesh.material] = true;
    }
}

} // namespace wingbeat::gltf
