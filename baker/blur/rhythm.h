#pragma once

#include <glm/vec3.hpp>

#include <optional>
#include <vector>

namespace wingbeat {

/// Points at even times from a clip's start to its end.
using Trail = std::vector<glm::vec3>;

/// From one of a path's two farthest points to the other.
glm::vec3 longest_chord(const Trail& path);

struct Rhythm {
    bool spins = false;
    double period = 0; ///< As a share of the clip. A spin's may exceed 1.
    glm::vec3 axis{0}; ///< Of the spin, or else of the stroke. Unit length.
};

/// How a limb's tip-from-base vector repeats. Empty if it does not.
std::optional<Rhythm> find_rhythm(const Trail& arm);

} // namespace wingbeat
