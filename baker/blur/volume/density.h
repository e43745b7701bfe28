#pragma once

#include "baker/blur/surface/surface.h"
#include "formats/bake.h"

namespace wingbeat {

/// One part's share of its clip's budgets.
struct Allowance {
    std::size_t bytes = 0; ///< For each tier.
    int steps = 0;
    int largest_side = 4096; ///< Of each texture.
};

/// A volume while it is being made: its atlas as floats, and as the halves that the runtime shader reads.
struct Density {
    BlurVolume volume; ///< With no texels yet.
    gpu::Buffer floats;
    gpu::Buffer halves;
};

/// Accumulates the time-averaged area, direction, phase and colour of a beat's surface.
Density accumulate_density(const Job& job, const Beat& beat, const BeatSurface& surface, Allowance allowance);

} // namespace wingbeat
