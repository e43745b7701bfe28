#pragma once

#include "baker/bake/bake.h"

namespace wingbeat {

/// The whole path from a plant to a bake that moves in the wind: by its hierarchy or, if the options name clips, by
/// those.
BakeResult bake_wind(gpu::Device& device, Scene scene, const BakeOptions& options,
                     const Progress& progress = ignore_progress, const Spool& spool = keep_in_memory);

} // namespace wingbeat
