#include "base/shown_material.h"

#include <algorithm>

namespace wingbeat {
namespace {

constexpr const char* transmission_extension = "KHR_materials_transmission";

/// The most light that alpha lets through. Clear glass shows by its reflections and its tint, which alpha cannot give,
/// so with no opacity left a dragonfly would have no wings.
constexpr float clearest = 0.75F;

const TextureUse* transmission_texture(const Material& material) {
    const auto& textures = material.extensions.at(transmission_extension).textures;
    const auto found = textures.find("transmissionTexture");
    return found == textures.end() || found->second.picture < 0 ? nullptr : &found->second;
}

float transmission_factor(const Material& material) {
    return extension_factor(material, transmission_extension, "transmissionFactor", 0);
}

/// A metal transmits nothing.
bool transmits(const Material& material) {
    return transmission_factor(material) > 0 && !material.extensions.contains("KHR_materials_unlit") &&
           (material.metallic < 1 || material.metallic_roughness_texture.picture >= 0);
}

/// Alpha as the material's own mode reads it, less what is transmitted. The last two are the textures' values.
float opacity(const Material& material, float alpha, float transmission, float metallic) {
    if (material.alpha_mode != AlphaMode::blend)
        alpha = material.alpha_mode == AlphaMode::mask && alpha < material.alpha_cutoff ? 0 : 1;
    return alpha * (1 - clearest * transmission_factor(material) * transmission * (1 - material.metallic * metallic));
}

std::optional<Image> image_or_white(const TextureUse* use, std::span<const Picture> pictures) {
    if (!use || use->picture < 0 || is_ktx2(pictures[use->picture].file))
        return Image{1, 1, {255, 255, 255, 255}};
    return decode_image(pictures[use->picture].file);
}

/// A texture that lies on the mesh otherwise than `layout` does can only count by its average.
void average_unless_aligned(Image& image, const TextureUse* use, const TextureUse& layout) {
    if (!use || (use->uv_set == layout.uv_set && use->offset == layout.offset && use->scale == layout.scale &&
                 use->rotation == layout.rotation))
        return;
    std::uint64_t sums[4] = {};
    for (std::size_t i = 0; i < image.rgba.size(); ++i)
        sums[i % 4] += image.rgba[i];
    Image average{1, 1};
    for (const std::uint64_t sum : sums)
        average.rgba.push_back(static_cast<std::uint8_t>(sum / (image.rgba.size() / 4)));
    image = std::move(average);
}

} // namespace

AlphaMode shown_alpha_mode(const Material& material) {
    return transmits(material) ? AlphaMode::blend : material.alpha_mode;
}

bool is_opacity_in_picture(const Material& material) {
    return transmits(material) && shown_texture(material).picture >= 0;
}

glm::vec4 shown_colour(const Material& material) {
    glm::vec4 colour = material.base_colour;
    if (transmits(material))
        colour.a = is_opacity_in_picture(material) ? 1 : opacity(material, colour.a, 1, 1);
    return colour;
}

const TextureUse& shown_texture(const Material& material) {
    if (material.base_colour_texture.picture >= 0 || !transmits(material))
        return material.base_colour_texture;
    const TextureUse* transmission = transmission_texture(material);
    return transmission ? *transmission : material.metallic_roughness_texture;
}

std::optional<Image> shown_picture(const Material& material, std::span<const Picture> pictures) {
    std::optional<Image> colour = image_or_white(&material.base_colour_texture, pictures);
    if (!is_opacity_in_picture(material))
        return colour;
    std::optional<Image> transmission = image_or_white(transmission_texture(material), pictures);
    std::optional<Image> metal = image_or_white(&material.metallic_roughness_texture, pictures);
    if (!colour || !transmission || !metal)
        return std::nullopt;
    average_unless_aligned(*transmission, transmission_texture(material), shown_texture(material));
    average_unless_aligned(*metal, &material.metallic_roughness_texture, shown_texture(material));

    const std::size_t width = std::max({colour->width, transmission->width, metal->width});
    const std::size_t height = std::max({colour->height, transmission->height, metal->height});
    Image shown{static_cast<int>(width), static_cast<int>(height)};
    shown.rgba.reserve(4 * width * height);
    for (std::size_t y = 0; y < height; ++y)
        for (std::size_t x = 0; x < width; ++x) {
            const auto texel = [&](const Image& image) {
                return &image.rgba[4 * (y * image.height / height * image.width + x * image.width / width)];
            };
            const std::uint8_t* rgba = texel(*colour);
            const float alpha = opacity(material, material.base_colour.a * rgba[3] / 255,
                                        texel(*transmission)[0] / 255.0F, texel(*metal)[2] / 255.0F);
            shown.rgba.insert(shown.rgba.end(),
                              {rgba[0], rgba[1], rgba[2], static_cast<std::uint8_t>(std::lround(255 * alpha))});
        }
    return shown;
}

} // namespace wingbeat
