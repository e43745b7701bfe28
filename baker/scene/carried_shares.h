#pragma once

#include "baker/scene/scene.h"

namespace wingbeat {

/// The share of the vertices that each node carries, itself or through its descendants.
std::vector<double> carried_shares(const Scene& scene);

} // namespace wingbeat
