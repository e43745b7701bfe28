#pragma once

#include "baker/scene/scene.h"

#include <span>

// Two exports of one skeleton can differ in units, in the nodes above it, and in each node's own axes, and glTF
// declares none of these. They are worked out from the rests, which need not be the same pose: where a child lies in
// its parent does not change as the parent turns.
namespace wingbeat {

/// A model's node goes to `world * their_node * locals[node]`.
struct SkeletonFit {
    glm::dmat4 world{1};
    std::vector<glm::dmat4> locals;
    bool is_same_skeleton = true; ///< False if, in any axes, most bones point another way than their namesakes.
};

/// `namesakes` gives a node of `theirs`, or -1, for each of `own`.
SkeletonFit fit_skeleton(const Scene& own, const Scene& theirs, std::span<const int> namesakes, bool formats_differ);

} // namespace wingbeat
