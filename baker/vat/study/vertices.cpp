#include "baker/vat/study/vertices.h"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace wingbeat {

RestMesh pose_mesh(const Job& job, const JointPose& pose) {
    RestMesh mesh{all_vertices(job.scene)};
    mesh.vertices.reserve(mesh.sources.size());
    const Poses poses = upload_poses(job, 1, [&](std::size_t) { return pose; });
    for (const Rig& rig : upload_blocks(job, mesh.sources)) {
        const Samples samples = sample(job, rig, poses, Channels::with_tangent_frames);
        const auto both = gpu::read_back_all(job.device, {samples.positions, samples.tangent_frames});
        const std::vector<glm::vec4> positions = gpu::values_in<glm::vec4>(both[0]),
                                     frames = gpu::values_in<glm::vec4>(both[1]);
        for (std::size_t i = 0; i < positions.size(); ++i) {
            const glm::vec4 frame = frames[i];
            const glm::mat3 axes = glm::mat3_cast(glm::quat(frame.w, frame.x, frame.y, frame.z));
            mesh.vertices.push_back({.position = positions[i],
                                     .normal = {glm::normalize(axes[2]), 0},
                                     .tangent = {glm::normalize(axes[0]), frame.w < 0 ? -1 : 1}});
        }
    }
    return mesh;
}

VertexBlocks upload_vertices(const Job& job, const RestMesh& mesh, std::span<const std::uint32_t> ids,
                             std::span<const std::uint32_t> slots) {
    VertexBlocks blocks;
    std::size_t first = 0;
    for (const Rig& rig : upload_blocks(job, pick(mesh.sources, ids))) {
        std::vector<RestVertex> rest = pick(mesh.vertices, ids.subspan(first, rig.count));
        for (std::size_t i = 0; i < rest.size(); ++i)
            rest[i].slot = static_cast<float>(slots.empty() ? first + i : slots[first + i]);
        blocks.push_back({first, rig, gpu::upload(job.device, rest)});
        first += rig.count;
    }
    return blocks;
}

void pose_in_batches(const Job& job, const VertexBlocks& blocks, const Clip& clip, std::span<const double> times,
                     const PoseSink& sink) {
    std::uint32_t widest = 0;
    for (const VertexBlock& block : blocks)
        widest = std::max(widest, block.rig.count);
    const std::size_t batch = poses_per_batch(job, widest);
    for (std::size_t first = 0; first < times.size(); first += batch) {
        job.on_progress(static_cast<double>(first) / static_cast<double>(times.size()));
        const Poses poses = upload_poses(job, clip, times.subspan(first, std::min(batch, times.size() - first)));
        for (std::size_t block = 0; block < blocks.size(); ++block)
            sink(block, poses, first);
    }
}

VertexIds spread(std::size_t total, std::size_t count) {
    count = std::min(count, total);
    VertexIds ids(count);
    for (std::size_t i = 0; i < count; ++i) {
        // Off the even step, which would keep to one corner of every quad.
        const std::size_t first = total * i / count, end = total * (i + 1) / count;
        ids[i] = static_cast<std::uint32_t>(first + (i * 2654435761U >> 8) % (end - first));
    }
    return ids;
}

} // namespace wingbeat
