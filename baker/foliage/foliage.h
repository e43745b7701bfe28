#pragma once

#include "baker/foliage/options.h"
#include "baker/sample/job.h"
#include "formats/bake.h"
#include "formats/plant.h"

namespace wingbeat {

struct Foliage {
    Bake bake;
    Plant plant;         ///< Its vertices are those of the bake's meshes, in order.
    Plant unpruned;      ///< The same, with all the levels that were found.
    std::string listing; ///< The text of hierarchy.json.
    std::vector<std::string> warnings, notes;
};

struct FoliageGoals {
    std::string name;        ///< The model's.
    int largest_side = 0;    ///< Of a texture.
    bool lean_slots = false; ///< The second half of each page's slots are twins of the first that take no turns.
};

/// Bakes a model's rest pose to move in the wind.
Foliage bake_foliage(gpu::Device& device, Scene scene, const WindOptions& options, const FoliageGoals& goals,
                     const std::function<void(double fraction)>& on_progress);

} // namespace wingbeat
