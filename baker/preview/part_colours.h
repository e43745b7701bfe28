#pragma once

#include "formats/bake.h"

namespace wingbeat {

/// What Show::parts paints a mesh with.
struct PartColour {
    std::string_view name;
    glm::vec3 srgb;
};

constexpr PartColour body_colour{"grey", {0.72F, 0.72F, 0.72F}};

inline PartColour part_colour(std::size_t part) {
    constexpr std::array<PartColour, 6> colours = {{{"orange", {0.90F, 0.62F, 0}},
                                                    {"blue", {0, 0.45F, 0.70F}},
                                                    {"green", {0, 0.62F, 0.45F}},
                                                    {"pink", {0.80F, 0.47F, 0.65F}},
                                                    {"yellow", {0.94F, 0.89F, 0.26F}},
                                                    {"red", {0.84F, 0.37F, 0}}}};
    return colours[part % colours.size()];
}

/// The blur part that a mesh belongs to in a clip, or none for the body.
inline std::optional<std::size_t> part_holding(const BakedClip& clip, std::uint32_t mesh) {
    for (std::size_t part = 0; part < clip.blur.size(); ++part)
        if (std::ranges::count(clip.blur[part].meshes, mesh) > 0)
            return part;
    return std::nullopt;
}

} // namespace wingbeat
