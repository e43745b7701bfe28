#pragma once

#include "baker/bake/bake.h"

namespace wingbeat {

/// What every kind of bake ends with, once: its LODs, its engine's conventions, its budgets and its PNGs. What it is
/// given is in glTF's axes, and nothing may be added afterwards.
BakeResult finish_bake(gpu::Device& device, BakeResult started, const BakeOptions& options, const Progress& progress,
                       const Spool& spool);

/// `spool`, unless finishing needs every texture in memory.
Spool spool_for(const BakeOptions& options, const Spool& spool);

} // namespace wingbeat
