#pragma once

#include "baker/bake/options.h"
#include "baker/sample/job.h"
#include "formats/bake.h"

namespace wingbeat {

/// What every kind of bake ends with: its LODs, its engine's conventions, its budgets and its PNGs.
Bake finish_bake(gpu::Device& device, Bake bake, const BakeOptions& options, const Progress& progress,
                 const Spool& spool);

} // namespace wingbeat
