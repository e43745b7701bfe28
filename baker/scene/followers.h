#pragma once

#include "baker/scene/scene.h"

#include <span>

namespace wingbeat {

/// How one of the model's nodes is placed by an animation file: its world matrix is a leader's times `offset`.
struct Follower {
    int namesake = -1; ///< The leader, in the animation file. Without one the node's parent leads.
    int parent = -1;
    glm::dmat4 offset{1};
};

/// How much a matrix scales lengths, on average.
double size_of(const glm::dmat4& matrix);

/// For a node with no namesake: it keeps its place in its parent.
Follower follower_of_parent(const Scene& scene, std::size_t node);

/// The model's world matrices, from the animation file's.
std::vector<glm::dmat4> follow(std::span<const Follower> followers, std::span<const glm::dmat4> theirs);

} // namespace wingbeat
