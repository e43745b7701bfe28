#pragma once

#include "baker/blur/volume/density.h"

namespace wingbeat {

constexpr float fixed_point_one = 4194304; ///< As in splat.comp.

/// What splat.comp adds up in one coarse cell. Each is weighted by area.
struct CoarseSums {
    std::array<glm::ivec4, 2> facings; ///< For each stroke, the upper side's normal, and the area.
    glm::ivec4 phasors;                ///< For each stroke, the cosine and sine of the phase.
    std::array<glm::ivec4, 2> colours; ///< Of the upper side and the lower, with their weights.
};

/// Turns sums into means. `areas` are each voxel's for each stroke, in voxel faces.
Density resolve_sums(const BlurVolume& volume, std::span<const glm::ivec2> areas, std::span<const CoarseSums> sums);

} // namespace wingbeat
