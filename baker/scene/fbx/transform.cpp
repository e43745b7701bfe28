#include "baker/scene/fbx/transform.h"

namespace wingbeat::fbx {
namespace {

inline glm::dmat4 scaled(const glm::dmat4& matrix, const glm::dvec3& scale) {
    return {matrix[0] * scale.x, matrix[1] * scale.y, matrix[2] * scale.z, matrix[3]};
}

/// `parent * compose(origin, rotation, 1)`, without the products that are zero. Bakes spend much of their time here.
inline glm::dmat4 placed_in(const glm::dmat4& parent, const glm::dvec3& origin, const glm::dquat& rotation) {
    const glm::dmat3 axes = glm::mat3_cast(rotation);
    const auto carry = [&](const glm::dvec3& v) { return parent[0] * v.x + parent[1] * v.y + parent[2] * v.z; };
    return {carry(axes[0]), carry(axes[1]), carry(axes[2]), carry(origin) + parent[3]};
}

/// A node's world matrix with its scale kept apart, since two of the inherit modes treat the two differently.
struct Placement {
    glm::dmat4 unscaled;
    glm::dvec3 inherited_scale{1};
    glm::dvec3 scale{1}; ///< The inherited scale times the node's own.
};

} // namespace

glm::dquat from_euler(glm::dvec3 degrees, RotationOrder order) {
    glm::dquat rotation(1, 0, 0, 0);
    for (const int axis : order) {
        if (degrees[axis] == 0)
            continue;
        glm::dvec3 direction(0);
        direction[axis] = 1;
        rotation = glm::angleAxis(glm::radians(degrees[axis]), direction) * rotation;
    }
    return rotation;
}

glm::dvec3 to_euler(const glm::dquat& rotation, RotationOrder order) {
    const auto [i, j, k] = order;
    const double sign = j == (i + 1) % 3 ? 1 : -1;
    const glm::dmat3 m = glm::mat3_cast(rotation);
    const double middle_cosine = std::hypot(m[i][i], m[i][j]);
    glm::dvec3 radians(0);
    radians[j] = std::atan2(-sign * m[i][k], middle_cosine);
    if (middle_cosine > 1e-8) {
        radians[i] = std::atan2(sign * m[j][k], m[k][k]);
        radians[k] = std::atan2(sign * m[i][j], m[i][i]);
    } else { // In gimbal lock the first and last axes are one.
        radians[i] = std::atan2(-sign * m[k][j], m[j][j]);
    }
    return glm::degrees(radians);
}

glm::dmat4 compose(glm::dvec3 translation, const glm::dquat& rotation, glm::dvec3 scale) {
    glm::dmat4 matrix = scaled(glm::mat4_cast(rotation), scale);
    matrix[3] = glm::dvec4(translation, 1);
    return matrix;
}

std::vector<glm::dmat4> world_matrices(std::span<const Transform> nodes, const glm::dmat4& scene_to_world) {
    const Placement root{.unscaled = scene_to_world};
    std::vector<Placement> placements(nodes.size());
    std::vector<glm::dmat4> worlds(nodes.size());
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        const Transform& node = nodes[index];
        glm::dquat rotation = from_euler(node.rotation, node.order);
        if (node.has_rotation_space)
            rotation = from_euler(node.pre_rotation, order_xyz) * rotation *
                       glm::conjugate(from_euler(node.post_rotation, order_xyz));

        // Where FBX's chain, T Roff Rp Rpre R Rpost^-1 Rp^-1 Soff Sp S Sp^-1, takes the origin.
        const glm::dvec3 scaled_origin = node.scale_offset + node.scale_pivot - node.scale * node.scale_pivot;
        const glm::dvec3 origin = node.translation + node.rotation_offset + node.rotation_pivot +
                                  rotation * (scaled_origin - node.rotation_pivot);

        const Placement& parent = node.parent < 0 ? root : placements[node.parent];
        Placement& placement = placements[index];
        if (node.inherit == Inherit::plain) {
            placement.unscaled = placed_in(node.parent < 0 ? scene_to_world : worlds[node.parent], origin, rotation);
        } else {
            placement.unscaled = placed_in(parent.unscaled, parent.scale * origin, rotation);
            placement.inherited_scale = node.inherit == Inherit::own_axes ? parent.scale : parent.inherited_scale;
        }
        placement.scale = placement.inherited_scale * node.scale;
        worlds[index] = scaled(placement.unscaled, placement.scale);
    }
    return worlds;
}

} // namespace wingbeat::fbx
