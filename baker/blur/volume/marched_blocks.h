#pragma once

#include "baker/blur/reference/views.h"
#include "baker/blur/volume/density.h"

namespace wingbeat {

/// The blocks of 4 by 2 pixels whose rays may meet the volume, view by view, and where each view's start.
struct MarchedBlocks {
    gpu::Buffer blocks;
    std::vector<std::uint32_t> starts;
};

/// A correction only scales what is there, so a ray that starts clear stays clear.
MarchedBlocks find_marched_blocks(gpu::Device& device, const Density& density, const Views& views);

} // namespace wingbeat
