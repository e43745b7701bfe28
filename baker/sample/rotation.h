#pragma once

#include <glm/gtc/quaternion.hpp>

namespace wingbeat {

/// The rotation in a transform that may also scale, mirror or collapse.
inline glm::dquat rotation_of(const glm::dmat4& transform) {
    glm::dmat3 axes(transform);
    if (glm::determinant(axes) < 0)
        axes[0] = -axes[0];
    for (int axis = 0; axis < 3; ++axis) {
        const double length = glm::length(axes[axis]);
        if (length < 1e-30)
            return {1, 0, 0, 0};
        axes[axis] /= length;
    }
    return glm::normalize(glm::quat_cast(axes));
}

} // namespace wingbeat
