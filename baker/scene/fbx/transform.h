#pragma once

#include <glm/gtc/quaternion.hpp>
#include <glm/mat4x4.hpp>

#include <array>
#include <span>
#include <vector>

namespace wingbeat::fbx {

/// The axes that Euler angles turn about, first to last.
using RotationOrder = std::array<int, 3>;
inline constexpr RotationOrder order_xyz{0, 1, 2};

glm::dquat from_euler(glm::dvec3 degrees, RotationOrder order);
glm::dvec3 to_euler(const glm::dquat& rotation, RotationOrder order);

/// How a parent's scale reaches its child.
enum class Inherit {
    plain,      ///< As matrices multiply, so that a turned child shears. FBX's RSrs.
    own_axes,   ///< Along the child's axes, with no shear. FBX's RrSs.
    skip_parent ///< The parent's own scale only moves the child: Maya's segment scale compensation. FBX's Rrs.
};

/// A node's place in its parent. Angles are degrees.
struct Transform {
    int parent = -1;
    Inherit inherit = Inherit::plain;
    RotationOrder order = order_xyz;
    bool has_rotation_space = true; ///< If not, the pre- and post-rotation are ignored.
    bool inherits_visibility = true;
    glm::dvec3 translation{0};
    glm::dvec3 rotation{0};
    glm::dvec3 scale{1};
    glm::dvec3 pre_rotation{0};
    glm::dvec3 post_rotation{0};
    glm::dvec3 rotation_offset{0};
    glm::dvec3 rotation_pivot{0};
    glm::dvec3 scale_offset{0};
    glm::dvec3 scale_pivot{0};
};

glm::dmat4 compose(glm::dvec3 translation, const glm::dquat& rotation, glm::dvec3 scale);

/// Node to world for every node; parents come first. Nothing is inverted, so a zero scale is safe.
std::vector<glm::dmat4> world_matrices(std::span<const Transform> nodes, const glm::dmat4& scene_to_world);

} // namespace wingbeat::fbx
