#pragma once

#include "base/box.h"

#include <glm/mat4x4.hpp>

#include <vector>

namespace wingbeat {

/// +Y is up. In perspective the picture spans 30 degrees.
struct Camera {
    glm::vec3 eye{0, 0, 1};
    glm::vec3 target{0};
    float ortho_height = 0; ///< Metres; 0 for perspective.
};

/// Looks at all of the points from `direction`, which points toward the eye.
Camera frame_points(const std::vector<glm::vec3>& points, glm::vec3 direction);

/// Model space to Vulkan's clip space, with depth fitted to `scene`. `shift` moves the picture, in picture sizes.
glm::dmat4 view_projection(const Camera& camera, const Box& scene, glm::dvec2 shift);

/// How many picture heights a metre covers: from a metre away, unless the camera is orthographic.
float zoom_of(const Camera& camera);

} // namespace wingbeat
