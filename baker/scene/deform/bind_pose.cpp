#include "baker/scene/deform/bind_pose.h"

#include "base/box.h"

#include <glm/matrix.hpp>

#include <optional>
#include <set>

namespace wingbeat {
namespace {

/// Where a skin stood when it was bound: at its own node in FBX, and at the origin in glTF. If its top bone now holds
/// it far from both, the skeleton has been moved as a whole.
glm::dmat4 place_of_skin(const Scene& scene, const Mesh& mesh, const Joint& top) {
    Box box;
    for (const glm::vec3& position : mesh.geometry.positions)
        box.add(position);
    const glm::dmat4 held = scene.rest.nodes[top.node] * top.bind;
    const auto shift_from = [&](const glm::dmat4& place) {
        double shift = 0;
        for (int corner = 0; corner < 8; ++corner)
            shift = std::max(shift, glm::length((held - place) * glm::dvec4(box.corner(corner), 1)));
        return shift;
    };
    const glm::dmat4 &node = scene.rest.nodes[mesh.node],
                     nearest = shift_from(node) < shift_from(glm::dmat4(1)) ? node : glm::dmat4(1);
    return shift_from(nearest) < 0.15 * glm::length(held * glm::dvec4(box.size(), 0)) ? nearest : held;
}

} // namespace

Pose bind_pose(const Scene& scene) {
    std::vector<std::optional<glm::dmat4>> bound(scene.nodes.size());
    for (const Mesh& mesh : scene.meshes) {
        std::set<std::pair<std::uint32_t, std::uint32_t>> bones;
        for (const Influence& influence : mesh.influences)
            if (const std::uint32_t node = scene.joints[influence.joint].node; node != mesh.node)
                bones.emplace(node, influence.joint);
        if (bones.empty())
            continue;
        const Joint& top = scene.joints[bones.begin()->second];
        const glm::dmat4 place = bound[top.node] ? *bound[top.node] * top.bind : place_of_skin(scene, mesh, top);
        for (const auto& [node, joint] : bones)
            if (!bound[node] && glm::determinant(scene.joints[joint].bind) != 0)
                bound[node] = place * glm::inverse(scene.joints[joint].bind);
    }
    Pose pose = scene.rest;
    for (std::size_t node = 0; node < bound.size(); ++node) {
        const int parent = scene.nodes[node].parent;
        if (!bound[node] && parent >= 0 && bound[parent] && glm::determinant(scene.rest.nodes[parent]) != 0)
            bound[node] = *bound[parent] * glm::inverse(scene.rest.nodes[parent]) * scene.rest.nodes[node];
        pose.nodes[node] = bound[node].value_or(pose.nodes[node]);
    }
    return pose;
}

} // namespace wingbeat
