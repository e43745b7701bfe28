#include "base/material.h"

#include <algorithm>

namespace wingbeat {

bool is_ktx2(std::span<const std::uint8_t> file) {
    constexpr std::uint8_t magic[] = {0xAB, 'K', 'T', 'X', ' ', '2', '0', 0xBB};
    return file.size() >= sizeof magic && std::equal(std::begin(magic), std::end(magic), file.begin());
}

std::vector<TextureUse*> texture_uses(Material& material) {
    std::vector<TextureUse*> uses = {&material.base_colour_texture, &material.metallic_roughness_texture,
                                     &material.normal_texture, &material.occlusion_texture, &material.emissive_texture};
    for (auto& [name, extension] : material.extensions)
        for (auto& [key, use] : extension.textures)
            uses.push_back(&use);
    for (Material& variant : material.variants)
        std::ranges::copy(texture_uses(variant), std::back_inserter(uses));
    return uses;
}

float extension_factor(const Material& material, const std::string& extension, const std::string& key, float fallback) {
    const auto found = material.extensions.find(extension);
    if (found == material.extensions.end())
        return fallback;
    const auto factor = found->second.factors.find(key);
    return factor == found->second.factors.end() || factor->second.empty() ? fallback : factor->second[0];
}

void scale_volume(Material& material, float thickness_scale, float distance_scale) {
    for (Material& variant : material.variants)
        scale_volume(variant, thickness_scale, distance_scale);
    const auto volume = material.extensions.find("KHR_materials_volume");
    if (volume == material.extensions.end())
        return;
    for (auto& [key, numbers] : volume->second.factors)
        if (key == "thicknessFactor" || key == "attenuationDistance")
            numbers.at(0) *= key == "thicknessFactor" ? thickness_scale : distance_scale;
}

} // namespace wingbeat
