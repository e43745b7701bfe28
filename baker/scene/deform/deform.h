#pragma once

// How a mesh deforms. Importers fill in a mesh's influences, morph targets and cache, `baker/sample/` plays them and
// the bone encoding stores them. Every other stage asks this folder, so a new kind of deformer is added in those places
// alone.

#include "baker/scene/scene.h"

#include <span>

namespace wingbeat {

/// What a pose does to vertices: the matrix of each joint, the morph weights, and the caches' samples.
struct JointPose {
    std::vector<glm::dmat4> joints;
    std::vector<float> morph_weights;
    std::vector<CacheBlend> caches;
};

JointPose joint_pose(const Scene& scene, const Pose& pose);

inline std::span<const Influence> influences_of(const Mesh& mesh, std::uint32_t vertex) {
    return std::span(mesh.influences)
        .subspan(mesh.influence_starts[vertex], mesh.influence_starts[vertex + 1] - mesh.influence_starts[vertex]);
}

/// Of any one vertex.
std::uint32_t most_influences_of(const Scene& scene);

/// The node that moves a vertex most.
std::uint32_t carrier_of(const Scene& scene, const Mesh& mesh, std::uint32_t vertex);

/// The same for a triangle.
std::uint32_t carrier_of(const Scene& scene, const Mesh& mesh, glm::uvec3 corners);

/// How much of a vertex the flagged nodes move, from 0 to 1.
float weight_on(const Scene& scene, const Mesh& mesh, std::uint32_t vertex, const std::vector<bool>& nodes);

/// The fraction of the vertices that each node carries, itself or through its descendants.
std::vector<double> carried_fractions(const Scene& scene);

/// The nodes that carry vertices themselves.
std::vector<std::uint32_t> bone_nodes(const Scene& scene);

/// Whether anything but nodes can move it.
inline bool changes_shape(const Mesh& mesh) {
    return !mesh.morphs.empty() || mesh.cache >= 0;
}

/// Whether anything but nodes moves between the poses.
inline bool shapes_differ(const Pose& a, const Pose& b) {
    return a.morph_weights != b.morph_weights || a.caches != b.caches;
}

/// Whether a clip moves any vertex, or holds it in a pose other than `still`.
bool departs_from(const Scene& scene, const Clip& clip, const Pose& still);

/// The mesh with only these triangles, and only their vertices. It moves as before, but morphs leave its normals alone.
Mesh cut_down(const Mesh& mesh, std::vector<std::uint32_t> indices);

} // namespace wingbeat
