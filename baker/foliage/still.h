#pragma once

#include "baker/foliage/options.h"
#include "baker/foliage/surface.h"

namespace wingbeat {

/// Whether each point is of a pot, a stand, a rock or the ground, or is held still by the options. Fails with
/// Fault::usage if those name nothing, or everything.
std::vector<bool> find_still(const Scene& scene, const WeldedModel& model, const std::vector<bool>& green,
                             const WindOptions& options);

/// The height below which the options hold everything still.
float still_height(const Box& model, const WindOptions& options);

} // namespace wingbeat
