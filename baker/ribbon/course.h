#pragma once

#include "baker/ribbon/curve.h"
#include "baker/ribbon/options.h"
#include "baker/scene/scene.h"

namespace wingbeat {

/// One side of a guide, found in the model.
struct Course {
    Curve curve;
    std::vector<std::uint32_t> carriers; ///< The node that carries each of the curve's spans, and its end.
    bool mirrored = false;
};

/// The node that carries most of the model and is farthest down its skeleton, if there is one.
std::optional<std::uint32_t> find_trunk(const Scene& body);

/// The guide's course, and then its twin's. `trunk` carries a guide that names no bone. Fails with the guide's place.
std::vector<Course> find_courses(const Scene& body, const Guide& guide, std::uint32_t trunk);

} // namespace wingbeat
