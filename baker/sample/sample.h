#pragma once

#include "baker/gpu/compute.h"
#include "baker/sample/cached.h"

namespace wingbeat {

/// A kernel that includes skin.glsl. Each thread takes one vertex through a run of poses.
struct SkinKernel {
    gpu::Kernel kernel;
    Channels channels = Channels::positions; ///< What it reads of its samples.
    std::uint32_t iterations = 1;            ///< Of its own loops, for one pose.

    /// 0 gives a thread all of its vertex's poses, in order, so that it can reduce them.
    std::uint32_t poses_per_thread = 0;

    /// If not 0, the number of threads, each of which takes four vertices through all poses.
    std::size_t fours = 0;
};

/// `parameters` follow SKIN_COUNTS, and `bindings` start at 9.
void dispatch_skinned(const Job& job, const Rig& rig, const Poses& poses, const SkinKernel& kernel,
                      const gpu::Parameters& parameters, const std::vector<gpu::Binding>& bindings);

/// One vec4 for vertex v in pose p, at p * vertices + v.
struct Samples {
    std::uint32_t vertices = 0;
    gpu::Buffer positions;

    /// Quaternions that turn X to the tangent and Z to the normal. The sign of w is the tangent's handedness.
    gpu::Buffer tangent_frames;
};

/// Morphs and skins every vertex of the rig in every pose.
Samples sample(const Job& job, const Rig& rig, const Poses& poses, Channels channels = Channels::positions);

/// Samples on the host, laid out as on the device.
struct HostSamples {
    std::size_t vertices = 0;
    std::vector<glm::vec4> positions;
    std::vector<glm::vec4> tangent_frames;

    glm::vec3 at(std::size_t pose, std::size_t vertex) const { return positions[pose * vertices + vertex]; }
};

HostSamples sample_to_host(const Job& job, std::span<const SourceVertex> vertices, std::size_t pose_count,
                           const std::function<Pose(std::size_t)>& pose_of, Channels channels = Channels::positions);

} // namespace wingbeat
