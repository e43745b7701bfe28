#include "baker/blur/surface/paint.h"

#include "base/shown_material.h"

#include <algorithm>
#include <cstring>
#include <map>

namespace wingbeat {
namespace {

/// Appends a picture, thinned out: picking pixels, unlike averaging them, keeps an alpha cut's coverage.
/// Returns its first pixel, width and height.
glm::vec3 add_picture(Paint& paint, const std::optional<Image>& image, int largest_side) {
    if (!image)
        return {0, 1, 1};
    const std::size_t width = std::min(image->width, largest_side), height = std::min(image->height, largest_side);
    const std::size_t first = paint.pixels.size();
    paint.pixels.resize(first + width * height);
    for (std::size_t y = 0; y < height; ++y)
        for (std::size_t x = 0; x < width; ++x) {
            const std::size_t source =
                (2 * y + 1) * image->height / (2 * height) * image->width + (2 * x + 1) * image->width / (2 * width);
            std::memcpy(&paint.pixels[first + y * width + x], &image->rgba[4 * source], 4);
        }
    return {first, width, height};
}

int wrap_code(Wrap wrap) {
    return wrap == Wrap::clamp ? 1 : (wrap == Wrap::mirror ? 2 : 0);
}

} // namespace

Paint gather_paint(const Scene& scene, std::span<const SourceVertex> vertices) {
    // Pixel numbers travel as floats, which count exactly to 2^24.
    const std::size_t pictures = scene.pictures.size() + std::ranges::count_if(scene.materials, is_opacity_in_picture);
    const int largest_side = std::min(1024, static_cast<int>(4000 / std::sqrt(pictures + 1)));
    Paint paint{.pixels = {UINT32_MAX}};
    std::map<int, glm::vec3> places = {{-1, {0, 1, 1}}};
    for (const auto [index, vertex] : vertices) {
        const Geometry& geometry = scene.meshes[index].geometry;
        const Material& material = scene.materials[scene.meshes[index].material];
        const TextureUse& use = shown_texture(material);
        const int picture = is_opacity_in_picture(material)
                                ? static_cast<int>(scene.pictures.size() + scene.meshes[index].material)
                                : use.picture;
        if (!places.contains(picture))
            places[picture] = add_picture(paint, shown_picture(material, scene.pictures), largest_side);
        const glm::vec2 uv = use.picture < 0 ? glm::vec2(0) : transformed_uv(use, geometry.uv_sets[use.uv_set][vertex]);
        const float cutoff = material.alpha_mode == AlphaMode::mask ? material.alpha_cutoff : 0;
        paint.corners.push_back(shown_colour(material) *
                                (geometry.colour_sets.empty() ? glm::vec4(1) : geometry.colour_sets[0][vertex]));
        paint.corners.emplace_back(uv, shown_alpha_mode(material) == AlphaMode::blend ? -1 : cutoff, 0);
        paint.corners.emplace_back(places[picture], wrap_code(use.wrap_u) + 3 * wrap_code(use.wrap_v));
    }
    return paint;
}

} // namespace wingbeat
