#pragma once

#include "baker/blur/surface/surface.h"

#include <array>

namespace wingbeat {

constexpr int stations = 8; ///< From the root to the tip.

/// A wing at one phase, flattened across its motion.
struct Section {
    std::array<glm::vec3, stations> middles;
    std::array<float, stations> half_chords;      ///< Along the hinge.
    std::array<float, stations> twists;           ///< How far ahead of the middle the upper edge is.
    std::array<float, stations> half_thicknesses; ///< Along the motion, either way.
    glm::vec3 normal{0};
    float phase = 0;
};

struct WingSections {
    glm::vec3 hinge{0};
    std::array<std::vector<Section>, 2> strokes; ///< Each from one reversal to the other.
};

/// About `columns` sections at even distances along the path of the wing's tip.
WingSections cut_wing(const BeatSurface& surface, std::uint32_t wing, int columns);

inline glm::vec3 direction_or(glm::vec3 vector, glm::vec3 fallback) {
    return glm::dot(vector, vector) > 1e-24F ? glm::normalize(vector) : fallback;
}

} // namespace wingbeat
