#pragma once

// One blur part at many instants in one pass, a tile each. A pass for each would be most of a small bake.

#include "baker/preview/render.h"

namespace wingbeat {

/// All of a stage's vertices, mesh after mesh, at one time after another: a vec4 each.
struct PosedVertices {
    gpu::Buffer positions;
    gpu::Buffer tangent_frames; ///< Quaternions that turn X to the tangent and Z to the normal; W has its handedness.
};

/// Poses the vertices at some times, and carries them to where their part is at `now`.
struct Poser {
    std::function<PosedVertices(std::span<const double> times, double now)> pose;
    std::size_t most_times = 1; ///< In one call.
};

/// The mean of the pictures of all the stage's meshes at these times, at one sample a pixel. With
/// Shot::count_fragments it is their sum.
Pixels render_instants(Stage& stage, const Shot& shot, const Poser& poser, std::span<const double> times);

} // namespace wingbeat
