#pragma once

#include "baker/bake/bake.h"
#include "baker/ribbon/options.h"

namespace wingbeat {

/// The whole path from guides to a bake of ribbons, and of the body that wears them, which may be empty. Nothing is
/// blurred and there is no flow, whatever `baking` says.
BakeResult bake_ribbons(gpu::Device& device, Scene body, const RibbonOptions& options, BakeOptions baking,
                        const Progress& progress = ignore_progress, const Spool& spool = keep_in_memory);

} // namespace wingbeat
