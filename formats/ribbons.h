#pragma once

// What a bake of ribbons holds besides its animation. docs/ribbons.md defines every field.

#include "base/material.h"

#include <array>

namespace wingbeat {

/// The order of Ribbons::textures, and their keys in a recipe and in the manifest.
constexpr std::array<std::string_view, 4> ribbon_texture_names = {"wave", "pattern", "fade", "bloom"};

/// The first this many repeat along U. All else is clamped.
constexpr std::size_t panning_ribbon_textures = 2;

/// The fields of WbRibbons.
struct RibbonLook {
    float lag = 0;           ///< Seconds by which the farthest tip trails the instance.
    float reach = 0;         ///< The farthest that this moves it, in the engine's units.
    float wave_speed = 0;    ///< Tiles a second.
    float pattern_speed = 0; ///< The same.
    float pattern_scale = 1; ///< Tiles of the pattern in one of the wave.
    float brightness = 1;
    float bloom = 1;
};

/// Layers of ribbon over the pixels that have any.
struct Overdraw {
    float mean = 0; ///< Over views from all round.
    float peak = 0; ///< The same mean in the worst of those views.
};

struct Ribbons {
    std::vector<std::uint32_t> meshes; ///< Those of the bake that are ribbons. The others are the body.
    std::uint32_t strips = 0;
    std::array<Picture, 4> textures; ///< sRGB PNGs. Each `name` is that of a file in the bake's folder.
    RibbonLook look;
    Overdraw overdraw;
};

/// The arguments of wb_ribbons().
inline std::array<glm::vec4, 2> ribbon_parameters(const RibbonLook& look) {
    return {{{look.lag, look.reach, look.wave_speed, look.pattern_speed},
             {look.pattern_scale, look.brightness, look.bloom, 0}}};
}

} // namespace wingbeat
