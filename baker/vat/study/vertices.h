#pragma once

#include "baker/sample/sample.h"
#include "base/pick.h"

namespace wingbeat {

/// A vertex of the baked mesh, as vertices.glsl reads it.
struct RestVertex {
    glm::vec3 position{0};
    float slot = 0;
    glm::vec4 normal{0};
    glm::vec4 tangent{0};
};

/// Numbers of vertices, in the order of all_vertices().
using VertexIds = std::vector<std::uint32_t>;

/// Every vertex of a scene, in the pose that playback starts from.
struct RestMesh {
    std::vector<SourceVertex> sources;
    std::vector<RestVertex> vertices;
};

RestMesh pose_mesh(const Job& job, const JointPose& pose);

/// Some vertices on the device, in blocks of bounded size.
struct VertexBlock {
    std::size_t first = 0;
    Rig rig;
    gpu::Buffer rest;
    gpu::Buffer fours; ///< Empty, or all of its vertices in fours that have the same joints. Some may be twice in one.
};
using VertexBlocks = std::vector<VertexBlock>;

/// Vertex `ids[i]` looks up `slots[i]`, or slot `i` if there are no `slots`.
VertexBlocks upload_vertices(const Job& job, const RestMesh& mesh, std::span<const std::uint32_t> ids,
                             std::span<const std::uint32_t> slots = {});

inline std::size_t count_of(const VertexBlocks& blocks) {
    return blocks.back().first + blocks.back().rig.count;
}

/// Gets one block with the poses from `times[first]` on.
using PoseSink = std::function<void(std::size_t block, const Poses&, std::size_t first)>;

/// Takes the blocks through any number of times, in order and in bounded batches.
void pose_in_batches(const Job& job, const VertexBlocks& blocks, const Clip& clip, std::span<const double> times,
                     const PoseSink& sink);

/// `count` of the numbers below `total`, evenly spread and in order; all of them if there are no more.
VertexIds spread(std::size_t total, std::size_t count);

} // namespace wingbeat
