#pragma once

#include "baker/bake/options.h"
#include "baker/sample/job.h"
#include "formats/bake.h"

#include <string_view>

namespace wingbeat {

/// Gets the name of a stage and the share of it that is done. It may throw to cancel.
using Progress = std::function<void(std::string_view stage, double share)>;

struct BakeResult {
    Bake bake;
    std::vector<std::string> warnings;
};

/// The whole path from a scene to a bake.
BakeResult bake_scene(
    gpu::Device& device, Scene scene, const BakeOptions& options,
    const Progress& progress = [](std::string_view, double) {});

/// What every kind of bake ends with: its LODs, its engine's conventions, its budgets and its PNGs.
Bake finish_bake(gpu::Device& device, Bake bake, const BakeOptions& options, const Progress& progress);

} // namespace wingbeat
