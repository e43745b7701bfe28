#pragma once

#include "baker/foliage/options.h"
#include "baker/sample/job.h"
#include "formats/bake.h"
#include "formats/plant.h"

namespace wingbeat {

struct Foliage {
    Bake bake;
    Plant plant; ///< Its vertices are those of the bake's meshes, in order.
    std::vector<std::string> warnings;
};

/// Bakes a model's rest pose to move in the wind. No texture is more than `largest_side` texels a side.
Foliage bake_foliage(gpu::Device& device, Scene scene, const WindOptions& options, int largest_side,
                     const std::function<void(double fraction)>& on_progress);

} // namespace wingbeat
