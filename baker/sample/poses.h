#pragma once

#include "baker/gpu/resources.h"
#include "baker/sample/job.h"
#include "baker/scene/deform/deform.h"

namespace wingbeat {

/// A batch of poses on the device; skin.glsl gives the layout.
struct Poses {
    std::uint32_t count = 0;
    gpu::Buffer matrices;
    gpu::Buffer dual_quaternions;
    gpu::Buffer morph_weights;
    std::vector<std::vector<CacheBlend>> caches; ///< By pose. Each rig streams its own part of their samples.
};

/// `pose_of(i)` is called from several threads. Fails with Fault::input if a pose is not finite.
Poses upload_poses(const Job& job, std::size_t count, const std::function<JointPose(std::size_t)>& pose_of);
Poses upload_poses(const Job& job, const Clip& clip, std::span<const double> times);

/// How many poses to a batch keep its buffers small, for rigs of up to `vertices` vertices.
std::size_t poses_per_batch(const Job& job, std::size_t vertices);

} // namespace wingbeat
