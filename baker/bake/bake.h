#pragma once

#include "baker/vat/plan.h"

#include <string_view>

namespace wingbeat {

enum class LoopMode { automatic, on, off };

struct BakeOptions {
    std::vector<std::string> clips;    ///< Names, or indices from 0. Empty takes all.
    std::vector<std::string> excluded; ///< Meshes to leave out.
    double scale = 1;
    PlanOptions frames;
    LoopMode loop = LoopMode::automatic;
    bool blur = true;
    std::vector<std::string> blur_parts; ///< Empty finds them; else see select_triangles().
    int card_columns = 32;
    bool flow = true;
    int largest_texture = 4096; ///< Texels a side.
};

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

} // namespace wingbeat
