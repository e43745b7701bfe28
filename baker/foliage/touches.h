#pragma once

#include "baker/foliage/patches.h"

namespace wingbeat {

/// A place on a patch.
struct Site {
    glm::vec3 place{0};
    std::uint32_t patch = 0;
    glm::uvec3 corners{0}; ///< Points of the patch.
    glm::vec3 weights{0};
};

/// Two patches that come within about a hundredth of the model's height of each other.
struct Touch {
    std::uint32_t a = 0, b = 0; ///< Sites.
    float gap = 0;              ///< In those hundredths.
};

struct Touches {
    std::vector<Site> sites; ///< Evenly spread, and in the order of their patches.
    std::vector<Touch> list; ///< From each site to the nearest on each of a few other patches, the nearest first.
};

Touches find_touches(std::span<const Patch> patches, float height);

} // namespace wingbeat
