#pragma once

#include "baker/blur/find/body.h"

#include <span>

namespace wingbeat {

/// A frame in which the points' bounding box is small and centred, with its longest side along X and its
/// shortest along Z.
Rigid snug_frame(std::span<const glm::vec4> points);

} // namespace wingbeat
