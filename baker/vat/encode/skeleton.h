#pragma once

#include "baker/scene/deform/motion_bounds.h"

namespace wingbeat {

struct Bone {
    std::uint32_t joint = 0;
    glm::dmat4 from_mesh{1}; ///< From the baked mesh to the space that the joint starts from.
    Box box;                 ///< Of its vertices in the baked mesh.
};

struct Skeleton {
    /// What the bones start from. Skinning cannot be undone, so a skin is unposed, and only moved to where it rests.
    JointPose mesh_pose;
    std::vector<glm::dmat4> to_rest; ///< For each joint, from that to the rest pose.
    std::vector<Bone> bones;
    std::vector<std::uint32_t> bone_of_joint;
    std::uint32_t most_influences = 0;
    glm::vec3 origin{0};
};

/// The fewest bones that carry the scene's vertices.
Skeleton find_skeleton(const Scene& scene, const MotionBounds& extents, const Stillness& still);

} // namespace wingbeat
