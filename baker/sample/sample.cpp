#include "baker/sample/sample.h"

#include "sample.comp.h"

#include <algorithm>
#include <array>

namespace wingbeat {
namespace {

void copy_block(const std::vector<glm::vec4>& block, std::size_t block_width, glm::vec4* corner, std::size_t width) {
    for (std::size_t row = 0; row < block.size() / block_width; ++row)
        std::copy_n(&block[row * block_width], block_width, corner + row * width);
}

} // namespace

void dispatch_skinned(const Job& job, const Rig& rig, const Poses& poses, const SkinKernel& kernel,
                      const gpu::Parameters& parameters, const std::vector<gpu::Binding>& bindings) {
    const std::uint32_t variant = (rig.most_morphs > 0 ? 1U : 0U) | (rig.dual_quaternions ? 2U : 0U) |
                                  std::min(rig.most_influences, 5U) << 2 | (rig.streams ? 1U << 5 : 0U) |
                                  kernel.kernel.variant << 6;
    constexpr std::uint32_t most_cache_terms = 6; // Two samples, and two for each end of a loop's fade.
    const std::uint32_t iterations =
        (kernel.fours > 0 ? 4 : 1) *
        (kernel.iterations + 4 + 2 * rig.most_influences + rig.most_morphs + (rig.streams ? most_cache_terms + 1 : 0));
    const std::uint32_t longest_run = std::max(gpu::most_loop_iterations / iterations, 1U);
    const std::uint32_t stride =
        kernel.poses_per_thread > 0 && kernel.poses_per_thread <= longest_run ? poses.count : longest_run;
    for (std::uint32_t first = 0; first < poses.count;) {
        CachedPoses cached{.count = std::min(stride, poses.count - first), .texels = rig.morphs};
        if (rig.streams)
            cached = upload_cached(job, rig, std::span(poses.caches).subspan(first, cached.count), kernel.channels);
        std::vector<gpu::Binding> all = {gpu::Texels{rig.vertices},   rig.spans,
                                         gpu::Texels{rig.influences}, gpu::Texels{rig.morphs},
                                         gpu::Texels{poses.matrices}, gpu::Texels{poses.dual_quaternions},
                                         poses.morph_weights,         gpu::Texels{cached.texels}};
        all.insert(all.end(), bindings.begin(), bindings.end());

        const std::uint32_t count = cached.count;
        const std::uint32_t run = kernel.poses_per_thread > 0 ? std::min(kernel.poses_per_thread, count) : count;
        gpu::Parameters block =
            std::array<std::uint32_t, 8>{rig.count,
                                         static_cast<std::uint32_t>(job.scene.joints.size()),
                                         static_cast<std::uint32_t>(job.scene.rest.morph_weights.size()),
                                         first,
                                         first + count,
                                         rig.streams ? static_cast<std::uint32_t>(rig.streams->size() + 1) : 0,
                                         cached.terms,
                                         cached.plane};
        std::ranges::copy(parameters.bytes, std::back_inserter(block.bytes));
        gpu::dispatch(job.device, {kernel.kernel.shader, variant},
                      {kernel.fours > 0 ? kernel.fours : std::size_t{(count + run - 1) / run} * rig.count,
                       std::size_t{iterations} * run},
                      block, all);
        first += count;
    }
}

Samples sample(const Job& job, const Rig& rig, const Poses& poses, Channels channels) {
    const bool frames = channels == Channels::with_tangent_frames;
    const std::size_t bytes = sizeof(glm::vec4) * rig.count * poses.count;
    Samples samples{rig.count, gpu::create_buffer(job.device, bytes),
                    gpu::create_buffer(job.device, frames ? bytes : 0)};
    constexpr std::uint32_t poses_per_thread = 16;
    dispatch_skinned(job, rig, poses, {{shaders::sample_comp, frames ? 1U : 0U}, channels, 1, poses_per_thread},
                     poses_per_thread, {samples.positions, samples.tangent_frames});
    return samples;
}

HostSamples sample_to_host(const Job& job, std::span<const SourceVertex> vertices, std::size_t pose_count,
                           const std::function<Pose(std::size_t)>& pose_of, Channels channels) {
    const std::vector<Rig> blocks = upload_blocks(job, vertices);
    HostSamples host{.vertices = vertices.size(), .positions = std::vector<glm::vec4>(pose_count * vertices.size())};
    if (channels == Channels::with_tangent_frames)
        host.tangent_frames.resize(host.positions.size());

    const std::size_t batch = poses_per_batch(job, blocks.front().count);
    for (std::size_t first = 0; first < pose_count; first += batch) {
        const Poses poses = upload_poses(job, std::min(batch, pose_count - first),
                                         [&](std::size_t i) { return joint_pose(job.scene, pose_of(first + i)); });
        std::size_t corner = first * host.vertices;
        for (const Rig& rig : blocks) {
            const Samples samples = sample(job, rig, poses, channels);
            copy_block(gpu::download<glm::vec4>(job.device, samples.positions), rig.count, &host.positions[corner],
                       host.vertices);
            if (channels == Channels::with_tangent_frames)
                copy_block(gpu::download<glm::vec4>(job.device, samples.tangent_frames), rig.count,
                           &host.tangent_frames[corner], host.vertices);
            corner += rig.count;
        }
    }
    return host;
}

} // namespace wingbeat
