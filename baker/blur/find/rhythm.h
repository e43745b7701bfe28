#pragma once

#include "baker/scene/scene.h"

#include <optional>

namespace wingbeat {

/// A point or a vector at several times.
using Trail = std::vector<glm::vec3>;

/// A trail that follows a clip in order has this many even steps, from its start to its end.
std::size_t trail_steps(const Clip& clip);
double trail_time(const Clip& clip, std::size_t step);

/// From one of a path's two farthest points to the other.
glm::vec3 longest_chord(const Trail& path);

/// The widest angle, in degrees, through which a vector swings. A change of length counts as the swing that would
/// move its end as far.
float swing_angle(const Trail& arm);

struct Rhythm {
    bool spins = false;
    double period = 0;    ///< As a fraction of the clip. A spin's may exceed 1.
    glm::vec3 axis{0};    ///< Of the spin, or else the direction of the stroke. Unit length.
    float steadiness = 1; ///< A spin's mean speed over its highest.
    float turns = 0;      ///< How many it makes in the clip.
    bool repeats = true;  ///< False for one stroke that ends only near where it began.
};

/// How a limb repeats, from two vectors that lie in it: `arm` from its base to its tip, and `across`. Empty if it does
/// not.
std::optional<Rhythm> find_rhythm(const Trail& arm, const Trail& across);

} // namespace wingbeat
