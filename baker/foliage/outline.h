#pragma once

#include "baker/foliage/ends.h"

#include <optional>

namespace wingbeat {

/// What a patch's own shape and bones say about it, before its parent is known.
struct Outline {
    PatchLimbs limbs;              ///< From `ends[0]`.
    std::vector<End> ends;         ///< Just one if the patch forks.
    std::optional<glm::vec3> head; ///< Its bone's, if it grows from there.
    bool planted = false;          ///< It forks, and grows out of the ground.

    const PlantLimb& stem() const { return limbs.list.front(); }
};

/// The height below which nothing moves.
float ground_level(const Box& model);

/// `end`, and whatever else of the patch is in the ground.
PointIds planted_points(const Patch& patch, const End& end, float ground);

std::vector<Outline> outline_patches(std::span<const Patch> patches, std::span<const Chain> chains, const Box& model);

/// The widest that a limb's spine is.
float widest_radius(const PlantLimb& limb);

} // namespace wingbeat
