#pragma once

#include "baker/blur/surface.h"
#include "formats/bake.h"

namespace wingbeat {

/// A volume while it is being made: its atlas as floats, and as the halves that the runtime shader reads.
struct Density {
    BlurVolume volume; ///< With no texels yet.
    gpu::Buffer floats;
    gpu::Buffer halves;
};

/// Accumulates the time-averaged area, direction, phase and colour of a beat's surface, in an atlas of at most `bytes`.
Density accumulate_density(const Job& job, const Beat& beat, const BeatSurface& surface, std::size_t bytes);

} // namespace wingbeat
