#pragma once

#include "baker/blur/allowance.h"
#include "baker/blur/surface/surface.h"
#include "formats/bake.h"

namespace wingbeat {

/// Eight voxels, as in atlas.glsl.
struct CoarseCell {
    std::array<glm::vec4, 2> strokes; ///< The upper side's normal, and the phase as it is stored.
    std::array<glm::vec4, 2> colours; ///< Linear, from above and below. Their w is each stroke's amount.
};

/// A volume while it is being made. Voxels are numbered as cell_at() does.
struct Density {
    BlurVolume volume;              ///< With no texels yet.
    std::vector<glm::vec2> amounts; ///< Of each stroke, from 0 to 1.
    std::vector<CoarseCell> coarse;
    glm::vec2 constants{0}; ///< The alphas of the two colours: the amounts' scale, and the first stroke's phase.
};

/// The coarse cells that have any wing in one of their voxels, in order.
std::vector<std::uint32_t> occupied_cells(const Density& density);

/// Accumulates the time-averaged area, direction, phase and colour of a beat's surface, from `runs` of
/// its runs.
Density accumulate_density(const Job& job, const Beat& beat, const BeatSurface& surface, Allowance allowance,
                           std::uint32_t runs = run_count);

} // namespace wingbeat
