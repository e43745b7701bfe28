#include "baker/scene/followers.h"

#include "baker/scene/fbx/animation.h"
#include "baker/scene/tracks.h"

namespace wingbeat {
namespace {

glm::dmat4 place_in_parent(const Scene& scene, std::size_t node) {
    if (scene.fbx_rig) {
        fbx::Transform alone = scene.fbx_rig->nodes[node];
        alone.parent = -1;
        return fbx::world_matrices({&alone, 1}, glm::dmat4(1))[0];
    }
    return local_matrix(scene.tracked_rig->nodes[node]);
}

} // namespace

double size_of(const glm::dmat4& matrix) {
    return std::cbrt(std::abs(glm::determinant(matrix)));
}

Follower follower_of_parent(const Scene& scene, std::size_t node) {
    const int parent = scene.nodes[node].parent;
    Follower follower{.parent = parent, .offset = scene.rest.nodes[node]};
    if (parent >= 0)
        follower.offset = size_of(scene.rest.nodes[parent]) > 0
                              ? glm::inverse(scene.rest.nodes[parent]) * follower.offset
                              : place_in_parent(scene, node);
    return follower;
}

std::vector<glm::dmat4> follow(std::span<const Follower> followers, std::span<const glm::dmat4> theirs) {
    std::vector<glm::dmat4> nodes;
    nodes.reserve(followers.size());
    for (const auto& [namesake, parent, offset] : followers)
        nodes.push_back(namesake >= 0 ? theirs[namesake] * offset : parent >= 0 ? nodes[parent] * offset : offset);
    return nodes;
}

} // namespace wingbeat
