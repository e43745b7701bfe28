#pragma once

#include "baker/scene/scene.h"

#include <glm/gtc/quaternion.hpp>

#include <memory>
#include <optional>
#include <span>

// Animation as glTF defines it. Assimp's keys have the same form.
namespace wingbeat {

struct TrackedNode {
    int parent = -1;
    glm::dvec3 translation{0};
    glm::dquat rotation{1, 0, 0, 0};
    glm::dvec3 scale{1};
    std::optional<glm::dmat4> matrix; ///< Stands in for the three above until a track moves the node.
};

/// What tracks move, at rest.
struct TrackedRig {
    std::vector<TrackedNode> nodes;
    std::vector<float> morph_weights;
};

/// A node's part of the morph weights. Each node has its own, even if it shares its mesh.
struct WeightRange {
    std::uint32_t first = 0;
    std::size_t count = 0;
};

struct Track {
    enum class Property { translation, rotation, scale, morph_weights, visibility };
    enum class Interpolation { step, linear, cubic };

    Property property = Property::translation;
    Interpolation interpolation = Interpolation::linear;
    std::uint32_t target = 0; ///< A node, or the first of `width` morph weights.
    std::size_t width = 3;    ///< Numbers in a value. A rotation is x, y, z, w.
    std::vector<double> times;
    std::vector<double> values; ///< A value a key; if cubic, the in-tangent, the value and the out-tangent.
};

/// From the node to its parent.
glm::dmat4 local_matrix(const TrackedNode& node);

Pose pose_tracks(const TrackedRig& rig, std::span<const Track> tracks, double time);

/// The clip runs from 0 to the last key. Fails if a track's keys are miscounted, out of order or not finite.
Clip clip_from_tracks(std::string name, std::shared_ptr<const TrackedRig> rig, std::vector<Track> tracks);

} // namespace wingbeat
