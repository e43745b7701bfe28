#pragma once

#include "baker/foliage/limbs.h"

namespace wingbeat {

/// Where a patch might grow from.
struct End {
    PointIds points;
    glm::vec3 centre{0};
    float doubt = 0; ///< As a fraction of the patch's length, by which another end must be worse placed to lose.
};

/// The last ring of a tube, or the last edge of a sheet, around `tip`. `limb` is the one that ends there.
End end_around(const Patch& patch, std::uint32_t tip, const PlantLimb& limb);

/// Points and edges all round a sheet, since a leaf may be wider than it is long.
std::vector<End> rim_ends(const Patch& patch);

/// The points that are no higher than `height`.
PointIds points_below(const Patch& patch, float height);

} // namespace wingbeat
