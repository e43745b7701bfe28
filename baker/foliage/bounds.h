#pragma once

// Boxes that hold whatever wingbeat_wind.h can do, in a wind from any side. They are derived, not sampled.

#include "baker/foliage/rig.h"

namespace wingbeat {

Box pivot_bounds(const PlantRig& rig, const Wind& wind);

Box colour_bounds(std::span<const glm::vec4> colours, std::span<const glm::vec3> positions, const Wind& wind);

/// By how much `still` must grow about its middle to hold `moving`.
float bounds_scale(const Box& still, const Box& moving);

} // namespace wingbeat
