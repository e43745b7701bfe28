#pragma once

#include "base/files.h"

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <cmath>
#include <map>

namespace wingbeat {

/// An artist's texture, kept as a file that glTF allows: PNG, JPEG, or KTX2, which nothing here can decode.
struct Picture {
    std::string name;
    Bytes file;
};

bool is_ktx2(std::span<const std::uint8_t> file);

/// The values are glTF's.
enum class Wrap { repeat = 10497, clamp = 33071, mirror = 33648 };

/// How a material uses a picture.
struct TextureUse {
    int picture = -1; ///< -1 for none.
    int uv_set = 0;   ///< Always a set that the material's meshes have.
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
    bool nearest = false;
    glm::vec2 offset{0}; ///< These three are KHR_texture_transform's.
    float rotation = 0;
    glm::vec2 scale{1};
};

/// A mesh's UV after the texture's transform.
inline glm::vec2 transformed_uv(const TextureUse& use, glm::vec2 uv) {
    const float c = std::cos(use.rotation), s = std::sin(use.rotation);
    uv *= use.scale;
    return use.offset + glm::vec2(c * uv.x + s * uv.y, c * uv.y - s * uv.x);
}

enum class AlphaMode { opaque, mask, blend };

/// One of glTF's KHR_materials extensions, under glTF's own keys. A key that is absent has its default.
struct MaterialExtension {
    std::map<std::string, std::vector<float>> factors; ///< One number, or the three of a colour.
    std::map<std::string, TextureUse> textures;
    float normal_scale = 1; ///< Of its normal texture, if it has one.
};

inline constexpr const char* variants_extension = "KHR_materials_variants";

/// glTF's metallic-roughness material. Colours are linear.
struct Material {
    std::string name;
    glm::vec4 base_colour{1};
    float metallic = 0;
    float roughness = 1;
    glm::vec3 emissive{0};
    float normal_scale = 1;
    float occlusion_strength = 1;
    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0.5F;
    bool double_sided = false;
    TextureUse base_colour_texture;
    TextureUse metallic_roughness_texture;
    TextureUse normal_texture;
    TextureUse occlusion_texture;
    TextureUse emissive_texture;
    std::map<std::string, MaterialExtension> extensions; ///< By name.
    std::vector<Material> variants; ///< What an engine may put in its place. These have none of their own.
    std::string variant;            ///< In one of those, the name that chooses it.
};

/// All of a material's textures, used or not, with those of its extensions and variants.
std::vector<TextureUse*> texture_uses(Material& material);

/// A single number of an extension, or `fallback` if the material lacks it.
float extension_factor(const Material& material, const std::string& extension, const std::string& key, float fallback);

/// Scales the two lengths of KHR_materials_volume.
void scale_volume(Material& material, float thickness_scale, float distance_scale);

} // namespace wingbeat
