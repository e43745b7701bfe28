#pragma once

#include "baker/gpu/device.h"
#include "base/image.h"
#include "formats/bake.h"
#include "formats/plant.h"

namespace wingbeat {

/// The still plant, coloured by level and darker toward each element's root, under its pivots and links.
/// Its vertices are the bake's, in order.
Image draw_levels(gpu::Device& device, const Bake& bake, const Plant& plant);

} // namespace wingbeat
