#pragma once

// What can be said of a scene's vertices from its joints alone.

#include "baker/sample/poses.h"
#include "base/box.h"

namespace wingbeat {

/// How far the vertices of each joint and shape reach, unposed.
struct Reach {
    std::vector<Box> joints; ///< Empty for a joint that carries nothing.
    std::vector<float> morphs;

    bool carries(std::size_t joint) const { return joints[joint].min.x <= joints[joint].max.x; }
};

Reach measure_reach(const Scene& scene);

/// No vertex is much farther than this from itself between the two poses.
double distance_between(const Reach& reach, const JointPose& a, const JointPose& b);

/// The joints and morph weights that keep their rest value in every clip.
struct Stillness {
    std::vector<bool> joints;
    std::vector<bool> morphs;
};

Stillness find_stillness(const Scene& scene);

/// Times that show all of a clip's motion: its keys, and uneven times between them.
std::vector<double> telling_times(const Clip& clip);

/// Each joint's place in a depth-first walk of the nodes, in which a limb's joints stand together.
std::vector<std::uint32_t> joint_ranks(const Scene& scene);

inline std::span<const Influence> influences_of(const Mesh& mesh, std::uint32_t vertex) {
    return std::span(mesh.influences)
        .subspan(mesh.influence_starts[vertex], mesh.influence_starts[vertex + 1] - mesh.influence_starts[vertex]);
}

} // namespace wingbeat
