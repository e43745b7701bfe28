#pragma once

#include "baker/foliage/forks.h"

namespace wingbeat {

enum class Forks { split, ignore };

/// Follows a patch from its base to its tips. Every limb gets a spine of at least two knots.
PatchLimbs trace_limbs(const Patch& patch, const PointIds& base, Forks forks);

/// The point between two knots that is nearest to `point`.
Knot nearest_between(const Knot& from, const Knot& to, glm::vec3 point);

Knot nearest_on_spine(const PlantLimb& limb, glm::vec3 point);

/// Where a limb's line, run backward, passes the middle of the limb that it is welded to.
Knot find_weld(const PlantLimb& limb, const PlantLimb& parent);

} // namespace wingbeat
