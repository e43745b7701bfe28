#include "baker/scene/gltf/material_extensions.h"

#include "baker/scene/gltf/extensions.h"
#include "baker/scene/pictures.h"
#include "baker/scene/problems.h"
#include "base/image.h"

namespace wingbeat::gltf {
namespace {

constexpr float unbounded = std::numeric_limits<float>::max();

struct FactorRule {
    std::string_view key;
    float least = 0;
    float most = 1;
    std::size_t width = 1;
};

struct ExtensionRule {
    std::vector<FactorRule> factors;
    std::vector<std::string_view> textures;
};

const std::map<std::string_view, ExtensionRule>& extension_rules() {
    static const std::map<std::string_view, ExtensionRule> rules = {
        {"KHR_materials_anisotropy",
         {.factors = {{"anisotropyStrength"}, {"anisotropyRotation", -unbounded, unbounded}},
          .textures = {"anisotropyTexture"}}},
        {"KHR_materials_clearcoat",
         {.factors = {{"clearcoatFactor"}, {"clearcoatRoughnessFactor"}},
          .textures = {"clearcoatTexture", "clearcoatRoughnessTexture", "clearcoatNormalTexture"}}},
        {"KHR_materials_diffuse_transmission",
         {.factors = {{"diffuseTransmissionFactor"}, {"diffuseTransmissionColorFactor", 0, 1, 3}},
          .textures = {"diffuseTransmissionTexture", "diffuseTransmissionColorTexture"}}},
        {"KHR_materials_dispersion", {.factors = {{"dispersion", 0, unbounded}}}},
        {"KHR_materials_emissive_strength", {.factors = {{"emissiveStrength", 0, unbounded}}}},
        {"KHR_materials_ior", {.factors = {{"ior", 1, unbounded}}}},
        {"KHR_materials_iridescence",
         {.factors = {{"iridescenceFactor"},
                      {"iridescenceIor", 1, unbounded},
                      {"iridescenceThicknessMinimum", 0, unbounded},
                      {"iridescenceThicknessMaximum", 0, unbounded}},
          .textures = {"iridescenceTexture", "iridescenceThicknessTexture"}}},
        {"KHR_materials_sheen",
         {.factors = {{"sheenColorFactor", 0, 1, 3}, {"sheenRoughnessFactor"}},
          .textures = {"sheenColorTexture", "sheenRoughnessTexture"}}},
        {"KHR_materials_specular",
         {.factors = {{"specularFactor"}, {"specularColorFactor", 0, unbounded, 3}},
          .textures = {"specularTexture", "specularColorTexture"}}},
        {"KHR_materials_transmission", {.factors = {{"transmissionFactor"}}, .textures = {"transmissionTexture"}}},
        {"KHR_materials_unlit", {}},
        {"KHR_materials_volume",
         {.factors = {{"thicknessFactor", 0, unbounded},
                      {"attenuationDistance", 1e-12F, 1e12F},
                      {"attenuationColor", 0, 1, 3}},
          .textures = {"thicknessTexture"}}}};
    return rules;
}

/// Empty unless the value is as many numbers as the rule says.
std::vector<float> read_factor(const Value& value, const FactorRule& rule) {
    std::vector<float> numbers;
    for (const Value& item : value.IsArray() ? items_of(value) : Value::Array{value}) {
        if (!item.IsNumber())
            return {};
        const double number = item.GetNumberAsDouble();
        const bool means_endless = rule.key == "ior" && number == 0;
        numbers.push_back(means_endless ? 0 : static_cast<float>(std::clamp<double>(number, rule.least, rule.most)));
    }
    return numbers.size() == rule.width ? numbers : std::vector<float>();
}

/// Says whether the rule knows the property.
bool read_property(MaterialExtension& result, const ExtensionRule& rule, const std::string& key, const Value& value,
                   TextureReader& textures) {
    if (std::ranges::count(rule.textures, key) > 0) {
        if (const TextureUse use = read_texture(textures, value); use.picture >= 0)
            result.textures[key] = use;
        result.normal_scale = number_or(member(value, "scale"), result.normal_scale);
        return true;
    }
    const auto factor = std::ranges::find(rule.factors, key, &FactorRule::key);
    std::vector<float> numbers = factor == rule.factors.end() ? std::vector<float>() : read_factor(value, *factor);
    if (numbers.empty())
        return false;
    result.factors[key] = std::move(numbers);
    return true;
}

/// Roughness is one less the product of the glossiness factor and the texture's alpha, which no factor can express.
void convert_glossiness(Scene& scene, Material& material, float glossiness, const TextureUse& texture) {
    material.roughness = 1 - glossiness;
    if (texture.picture < 0)
        return;
    std::optional<Image> image = decode_image(scene.pictures[texture.picture].file);
    if (!image) {
        material.roughness = 1 - glossiness / 2; // The factor alone, usually 1, would make a mirror.
        warn(scene, "The glossiness texture of material '{}' is left out. Export it as a PNG.", material.name);
        return;
    }
    for (std::size_t i = 0; i < image->rgba.size(); i += 4) {
        const auto roughness = static_cast<std::uint8_t>(std::lround(255 - glossiness * image->rgba[i + 3]));
        std::ranges::copy(std::array<std::uint8_t, 4>{0, roughness, 0, 255}, &image->rgba[i]);
    }
    material.roughness = 1;
    material.metallic_roughness_texture = texture;
    material.metallic_roughness_texture.picture =
        add_picture(scene, scene.pictures[texture.picture].name + "_roughness.png", encode_png(*image));
}

} // namespace

bool is_kept_material_extension(std::string_view name) {
    return extension_rules().contains(name);
}

void read_material_extensions(Material& material, const tinygltf::ExtensionMap& extensions, TextureReader& textures) {
    for (const auto& [name, source] : extensions) {
        if (!is_kept_material_extension(name)) {
            warn_of_extensions(textures.scene, {&name, 1}); // A careless file may not list it as used.
            continue;
        }
        MaterialExtension& result = material.extensions[name];
        for (const std::string& key : source.Keys())
            if (!read_property(result, extension_rules().at(name), key, source.Get(key), textures) && key != "extras")
                warn(textures.scene, "'{}' of {} is left out of material '{}'. Set it again in the engine.", key, name,
                     material.name);
    }
}

void convert_specular_glossiness(Material& material, const Value& glossy, TextureReader& textures) {
    material.base_colour = vector_or(member(glossy, "diffuseFactor"), glm::vec4(1));
    material.base_colour_texture = read_texture(textures, member(glossy, "diffuseTexture"));
    material.metallic = 0;
    if (material.extensions.contains("KHR_materials_unlit"))
        return;
    const TextureUse texture = read_texture(textures, member(glossy, "specularGlossinessTexture"));
    convert_glossiness(textures.scene, material,
                       std::clamp(number_or(member(glossy, "glossinessFactor"), 1), 0.0F, 1.0F), texture);

    // At so high an index a dielectric reflects everything, so that the specular colour alone says how much.
    constexpr float near_endless_ior = 1000;
    const glm::vec3 colour = glm::clamp(vector_or(member(glossy, "specularFactor"), glm::vec3(1)), 0.0F, 1.0F);
    material.extensions["KHR_materials_ior"].factors["ior"] = {near_endless_ior};
    MaterialExtension& specular = material.extensions["KHR_materials_specular"];
    specular.factors["specularColorFactor"] = {colour.r, colour.g, colour.b};
    if (texture.picture >= 0)
        specular.textures["specularColorTexture"] = texture;
}

} // namespace wingbeat::gltf
