#include "baker/scene/assimp/maps.h"

#include "baker/scene/pictures.h"
#include "base/image.h"

#include <algorithm>

namespace wingbeat::assimp {
namespace {

constexpr int alpha = 3;

/// A white pixel if the texture is unused.
Image image_of(const Scene& scene, const TextureUse& use) {
    const Image white{1, 1, {255, 255, 255, 255}};
    return use.picture < 0 ? white : decode_image(scene.pictures[use.picture].file).value_or(white);
}

Image stretched(Image image, int width, int height) {
    if (image.width == width && image.height == height)
        return image;
    Image result{width, height, Bytes(std::size_t{4} * width * height)};
    for (std::size_t y = 0; y < static_cast<std::size_t>(height); ++y)
        for (std::size_t x = 0; x < static_cast<std::size_t>(width); ++x)
            std::copy_n(&image.rgba[4 * (y * image.height / height * image.width + x * image.width / width)], 4,
                        &result.rgba[4 * (y * width + x)]);
    return result;
}

void match_sizes(Image& a, Image& b) {
    const int width = std::max(a.width, b.width);
    const int height = std::max(a.height, b.height);
    a = stretched(std::move(a), width, height);
    b = stretched(std::move(b), width, height);
}

bool has_alpha(const Image& image) {
    for (std::size_t i = alpha; i < image.rgba.size(); i += 4)
        if (image.rgba[i] < 255)
            return true;
    return false;
}

/// Lays `use` out as `fallback` if it had no picture of its own.
void replace_picture(Scene& scene, TextureUse& use, const TextureUse& fallback, const Image& image) {
    if (use.picture < 0)
        use = fallback;
    const std::string name = scene.pictures[use.picture].name;
    use.picture = add_picture(scene, name + ".png", encode_png(image));
}

} // namespace

void merge_opacity(Scene& scene, Material& material, const TextureUse& opacity) {
    if (opacity.picture == material.base_colour_texture.picture)
        return; // Its alpha is in place already; and if it has none, the colour is not meant as opacity.
    Image mask = image_of(scene, opacity);
    const int channel = has_alpha(mask) ? alpha : 1;
    Image colour = image_of(scene, material.base_colour_texture);
    match_sizes(colour, mask);
    for (std::size_t i = 0; i < colour.rgba.size(); i += 4)
        colour.rgba[i + alpha] = mask.rgba[i + channel];
    replace_picture(scene, material.base_colour_texture, opacity, colour);
}

void merge_metallic_roughness(Scene& scene, Material& material, const TextureUse& metallic,
                              const TextureUse& roughness) {
    if (metallic.picture < 0 && roughness.picture < 0)
        return;
    Image packed = image_of(scene, roughness);
    Image metal = image_of(scene, metallic);
    match_sizes(packed, metal);
    for (std::size_t i = 0; i < packed.rgba.size(); i += 4) {
        packed.rgba[i + 2] = metal.rgba[i + 2];
        packed.rgba[i + alpha] = 255;
    }
    material.metallic_roughness_texture = roughness;
    replace_picture(scene, material.metallic_roughness_texture, metallic, packed);
    material.metallic = metallic.picture < 0 ? material.metallic : 1;
    material.roughness = roughness.picture < 0 ? material.roughness : 1;
}

void choose_alpha_mode(const Scene& scene, Material& material, bool alpha_is_opacity) {
    const Image image = image_of(scene, material.base_colour_texture);
    std::size_t clear = 0;
    std::size_t partial = 0;
    for (std::size_t i = alpha; i < image.rgba.size(); i += 4) {
        clear += image.rgba[i] < 16;
        partial += image.rgba[i] >= 16 && image.rgba[i] < 240;
    }
    // A cut-out is partly clear only along its edges; a membrane is so over much of what shows.
    const std::size_t visible = image.rgba.size() / 4 - clear;
    const bool translucent = 4 * partial > visible || visible == 0;
    if (material.base_colour.a < 1 || (translucent && alpha_is_opacity))
        material.alpha_mode = AlphaMode::blend;
    else
        material.alpha_mode = clear + partial > 0 && !translucent ? AlphaMode::mask : AlphaMode::opaque;
}

} // namespace wingbeat::assimp
