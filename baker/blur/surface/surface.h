#pragma once

#include "baker/blur/find/beats.h"
#include "baker/sample/sample.h"
#include "base/box.h"

namespace wingbeat {

/// A cycle is sampled in several runs, each from one beat of the clip and each a little later in phase.
constexpr std::uint32_t run_count = 4;
constexpr std::uint32_t poses_per_run = 128; ///< As in surface.glsl.

/// A beat's triangles, ready for the kernels, in the space of its anchor. surface.glsl gives the buffers' layout.
struct BeatSurface {
    std::vector<SourceVertex> vertices;
    std::vector<glm::uvec4> triangles; ///< Three vertices, and the wing.
    std::vector<glm::vec3> wing_axes;
    std::vector<std::uint32_t> wing_tips;

    /// The anchor over the clip. Its axes fit the swept shape, longest first.
    std::vector<Rigid> track;
    Box bounds;
    HostSamples outline; ///< Every vertex, at even phases of one cycle.

    std::vector<Samples> runs;
    gpu::Buffer triangle_table;
    gpu::Buffer corner_table;
    gpu::Buffer paint;
    bool cut = false;     ///< Some of it is alpha-cut.
    bool blended = false; ///< Some of it is see-through.
};

BeatSurface prepare_surface(const Job& job, const Clip& clip, const Beat& beat);

/// The phase of a run's pose 0, in cycles.
inline float first_phase(std::uint32_t run) {
    return (static_cast<float>(run) + 0.5F) / (run_count * poses_per_run);
}

} // namespace wingbeat
