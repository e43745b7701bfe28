#pragma once

#include "base/geometry.h"
#include "base/material.h"

#include <glm/mat4x4.hpp>

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace wingbeat {

namespace fbx {
struct Rig;
}
struct TrackedRig;
struct CacheSurface;

struct Node {
    std::string name;
    int parent = -1; ///< Parents come before their children.
};

/// Carries vertices: a vertex goes to `Pose::nodes[node] * bind * position`.
/// A rigid mesh, and a vertex with no weight, use a joint on the mesh's own node.
struct Joint {
    std::uint32_t node = 0;
    glm::dmat4 bind{1};
};

struct Influence {
    std::uint32_t joint = 0;
    float weight = 0;
};

/// Sparse offsets, added before skinning and scaled by `Pose::morph_weights[weight]`.
struct MorphTarget {
    std::uint32_t weight = 0;
    std::vector<std::uint32_t> vertices;
    std::vector<glm::vec3> positions; ///< One per entry of `vertices`.
    std::vector<glm::vec3> normals;   ///< The same, or empty.
    std::vector<glm::vec3> tangents;  ///< The same, or empty.
};

/// Something that a clip can turn on by degrees: a glTF morph target, or an FBX slider with its in-betweens.
struct NamedShape {
    std::string name; ///< Empty if the file gives none.
    int node = -1;    ///< The node whose mesh it changes, if known.
    int place = 0;    ///< Among that node's shapes.
};

/// Where the points of one node's meshes are at many times, before skinning. Its samples stay in their files.
struct PointCache {
    std::string name; ///< For messages: its file's, or its mesh's.
    std::size_t points = 0;
    std::vector<double> times; ///< Seconds on the artist's timeline: at least one, and rising.

    /// Reads some points, whose numbers rise, from any thread. Fails with Fault::input.
    std::function<std::vector<glm::vec3>(std::size_t sample, std::span<const std::uint32_t> points)> read;

    std::shared_ptr<const CacheSurface> surface; ///< Null until settle_caches().
};

/// Moves a cache's points by `weight` of the way from the mesh's own positions to a sample's.
struct CacheTerm {
    std::uint32_t sample = 0;
    float weight = 0;

    bool operator==(const CacheTerm&) const = default;
};
using CacheBlend = std::vector<CacheTerm>;

/// One placed copy of a mesh, in one material. It has at least one triangle, and only finite numbers.
struct Mesh {
    std::string name;       ///< The file's name for the mesh; the pieces of a many-material mesh share it.
    std::uint32_t node = 0; ///< The node that holds it.
    std::uint32_t material = 0;
    Geometry geometry; ///< Unposed. It always has normals and tangents.

    /// Vertex v has influences [influence_starts[v], influence_starts[v + 1]): at least one, summing to 1,
    /// heaviest first.
    std::vector<std::uint32_t> influence_starts;
    std::vector<Influence> influences;
    std::vector<float> dual_quaternion_weights; ///< Per vertex, from 0 (linear) to 1. Empty if all are linear.
    std::vector<MorphTarget> morphs;

    /// The file's point behind each vertex, of `point_count` in all of the node's meshes. Empty unless a cache needs
    /// it.
    std::vector<std::uint32_t> points;
    std::uint32_t point_count = 0;
    int cache = -1;
    std::vector<std::uint32_t> fans; ///< Each vertex's, in the cache's surface.
};

/// The scene at one instant.
struct Pose {
    std::vector<glm::dmat4> nodes; ///< Node to world, in metres and glTF's axes.
    std::vector<float> morph_weights;
    std::vector<CacheBlend> caches;
};

/// A node's own meshes are not drawn from `from` until just before `until`.
struct HiddenSpan {
    std::uint32_t node = 0;
    double from = 0;
    double until = 0;
};

struct Clip {
    std::string name;
    double duration = 0; ///< Seconds; 0 for a single pose.

    /// Sorted, distinct times in [0, duration], both ends included, between which the motion is smooth.
    std::vector<double> key_times;

    /// The key times at which a value jumps. At a jump's own time the pose is the one after it.
    std::vector<double> jump_times;

    /// The pose at a time in [0, duration]. It owns its curves, and may be called from any thread.
    std::function<Pose(double time)> pose_at;

    double timeline_start = 0;       ///< Seconds at which it starts on the artist's timeline.
    double frame_rate = 0;           ///< Of that timeline; 0 if the format has no frames.
    std::optional<Pose> unfaded_end; ///< Its last pose before it was made to loop.
    std::vector<HiddenSpan> hidden;  ///< Until apply_visibility() puts them into the poses.
};

/// Whether every mesh keeps the file's numbers of its points, so that a cache can be laid on it.
enum class Points { welded, numbered };

/// What reading a model depended on, besides its own bytes.
struct Sources {
    std::vector<std::filesystem::path> files; ///< Looked for, found or not. Relative to the model's folder.
    std::vector<std::vector<std::string>>
        textures;                 ///< And caches. Searched for, each by the paths that the model gives it.
    std::filesystem::path folder; ///< The model's, absolute.
};

struct Scene {
    std::vector<Node> nodes;
    std::vector<Joint> joints;
    std::vector<Mesh> meshes;
    std::vector<PointCache> caches;
    std::vector<Material> materials;
    std::vector<Picture> pictures;
    Pose rest;                         ///< With no clip playing.
    std::vector<Clip> clips;           ///< In the file's order. Empty for an unanimated model.
    std::vector<std::string> warnings; ///< What the file holds that the scene does not, and how to export it.

    /// For clips from other files. An FBX has the first rig and a shape for each slider. A glTF has the second, and a
    /// shape for each morph weight.
    std::shared_ptr<const fbx::Rig> fbx_rig;
    std::shared_ptr<const TrackedRig> tracked_rig;
    std::vector<NamedShape> shapes;

    double frame_rate = 0;       ///< Of the artist's timeline; 0 if the format has no frames.
    int cache_body = -1;         ///< The node that follows the caches' motion as a whole, if there is one.
    bool doubtful_units = false; ///< The file has none, and comes from a tool that seldom works in metres.
    Sources sources;
};

} // namespace wingbeat
