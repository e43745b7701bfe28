#pragma once

#include "baker/foliage/forks.h"

namespace wingbeat {

/// A patch with no line to follow, as one leaf whose distances are straight from `pivot`.
PatchLimbs lump_from(const Patch& patch, glm::vec3 pivot);

/// The same for one that stands at `foot`. If it is a crown welded to a slender trunk, they are two limbs.
PatchLimbs standing_lump(const Patch& patch, glm::vec3 foot);

} // namespace wingbeat
