#pragma once

#include "baker/bake/options.h"
#include "baker/gpu/device.h"
#include "baker/scene/scene.h"

namespace wingbeat {

/// For each chosen clip that was faded into a loop, a line that says how far its end was moved.
std::vector<std::string> describe_loop_fades(gpu::Device& device, const Scene& scene, const BakeOptions& options);

} // namespace wingbeat
