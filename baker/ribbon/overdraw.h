#pragma once

#include "baker/gpu/device.h"
#include "formats/bake.h"

namespace wingbeat {

/// Counts the fragments of a bake's ribbons, with no body in the way. The bake is in glTF's axes.
Overdraw measure_overdraw(gpu::Device& device, const Bake& bake);

} // namespace wingbeat
