#pragma once

#include "baker/blur/find/beats.h"

namespace wingbeat {

/// Above this many vertices, a bake's tiers are measured against a stand-in.
constexpr std::size_t most_measured_vertices = 20000;

/// A scene of one clip and one beat's wings, simplified by less than a pixel of the pictures that measure it.
Scene stand_in_for(const Scene& scene, const Clip& clip, const Beat& beat);

} // namespace wingbeat
