#include "baker/preview/camera.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <algorithm>

namespace wingbeat {
namespace {

const double field_of_view = glm::radians(30.0);

glm::dmat4 look(glm::dvec3 eye, glm::dvec3 target) {
    const glm::dvec3 forward = glm::normalize(target - eye);
    return glm::lookAtRH(eye, target,
                         std::abs(forward.y) > 0.999999 ? glm::dvec3(0, 0, forward.y) : glm::dvec3(0, 1, 0));
}

} // namespace

Camera frame_points(const std::vector<glm::vec3>& points, glm::vec3 direction) {
    constexpr float margin = 1.08F;
    const glm::mat3 axes(look(direction, glm::vec3(0)));
    Box box;
    for (const glm::vec3& point : points)
        box.add(axes * point);
    float distance = std::max(0.6F * box.size().z, 1e-6F);
    for (const glm::vec3& point : points) {
        const glm::vec3 seen = axes * point - box.centre();
        distance = std::max<float>(distance, seen.z + margin * std::max(std::abs(seen.x), std::abs(seen.y)) /
                                                          std::tan(field_of_view / 2));
    }
    const glm::vec3 target = box.centre() * axes;
    return {target + distance * glm::normalize(direction), target};
}

glm::dmat4 view_projection(const Camera& camera, const Box& scene, glm::dvec2 shift) {
    const glm::dmat4 view = look(camera.eye, camera.target);
    const double middle = -(view * glm::dvec4(scene.centre(), 1)).z;
    const double reach = 1.5 * scene.diagonal() + 1e-6; // The blur's boxes stick out of the bounds.
    const double nearest = std::max(middle - reach, 1e-4 * reach);
    const double farthest = std::max(middle, 0.0) + reach;
    const double half = camera.ortho_height / 2.0;
    const glm::dmat4 lens = half > 0 ? glm::orthoRH_ZO(-half, half, -half, half, nearest, farthest)
                                     : glm::perspectiveRH_ZO(field_of_view, 1.0, nearest, farthest);
    return glm::scale(glm::translate(glm::dmat4(1), glm::dvec3(2.0 * shift, 0)), glm::dvec3(1, -1, 1)) * lens * view;
}

float zoom_of(const Camera& camera) {
    return camera.ortho_height > 0 ? 1 / camera.ortho_height : static_cast<float>(0.5 / std::tan(field_of_view / 2));
}

} // namespace wingbeat
