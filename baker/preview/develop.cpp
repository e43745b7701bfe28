#include "baker/preview/develop.h"

#include <glm/gtc/color_space.hpp>

namespace wingbeat {

Pixels with_glow_as_alpha(Pixels pixels) {
    for (glm::vec4& pixel : pixels)
        pixel.a = std::min(std::max({pixel.r, pixel.g, pixel.b, pixel.a}), 1.0F);
    return pixels;
}

Image develop(const Pixels& pixels, const Shot& shot, const std::optional<glm::vec3>& background) {
    const bool is_light = shot.show == Show::colour;
    glm::vec4 behind(0);
    if (background)
        behind = {is_light ? glm::convertSRGBToLinear(*background) : *background, 1};
    Image image{shot.size, shot.size};
    for (glm::vec4 pixel : pixels) {
        pixel += behind * (1 - pixel.a);
        const glm::vec3 colour = glm::vec3(pixel) / std::max(pixel.a, 1e-9F);
        const glm::vec4 encoded(is_light ? glm::convertLinearToSRGB(colour) : colour, pixel.a);
        for (int channel = 0; channel < 4; ++channel)
            image.rgba.push_back(
                static_cast<std::uint8_t>(std::lround(255 * glm::clamp(encoded[channel], 0.0F, 1.0F))));
    }
    return image;
}

} // namespace wingbeat
