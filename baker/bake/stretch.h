#pragma once

#include "baker/gpu/device.h"
#include "formats/bake.h"
#include "formats/plant.h"

namespace wingbeat {

/// The colours form moves vertices without turning them. This plays a bake of it in storms, and lowers its reach until
/// no trunk or branch stretches by more than a few percent. The plant's vertices are the bake's, in order.
void limit_stretch(gpu::Device& device, const Plant& plant, Bake& bake);

} // namespace wingbeat
