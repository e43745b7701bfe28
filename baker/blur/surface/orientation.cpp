#include "baker/blur/surface/orientation.h"

#include "base/box.h"

#include <algorithm>
#include <array>

namespace wingbeat {
namespace {

Box bounds_in(const glm::mat3& axes, const std::vector<glm::vec3>& points) {
    Box box;
    for (const glm::vec3& point : points)
        box.add(point * axes);
    return box;
}

/// Padded, so that a flat shape still prefers a small rectangle.
float padded_volume(const Box& box) {
    const glm::vec3 size = box.size() + 0.01F * box.diagonal();
    return size.x * size.y * size.z;
}

} // namespace

Rigid snug_frame(std::span<const glm::vec4> points) {
    constexpr std::size_t most_points = 4001;
    std::vector<glm::vec3> some(std::min(points.size(), most_points));
    for (std::size_t i = 0; i < some.size(); ++i)
        some[i] = points[points.size() <= most_points ? i : i * 2654435761U % points.size()];

    // Turn about one axis at a time, by ever smaller angles, while the box shrinks.
    glm::mat3 axes(1);
    float least = padded_volume(bounds_in(axes, some));
    for (int round = 0; round < 12; ++round)
        for (int axis = 0; axis < 3; ++axis) {
            const glm::mat3 start = axes;
            const float step = glm::radians(12.0F) / static_cast<float>(1 << round / 2);
            for (int turn = -4; turn <= 4; ++turn) {
                const glm::mat3 tried =
                    glm::mat3_cast(glm::angleAxis(step * static_cast<float>(turn), start[axis])) * start;
                if (const float volume = padded_volume(bounds_in(tried, some)); volume < 0.99F * least) {
                    least = volume;
                    axes = tried;
                }
            }
        }

    const Box box = bounds_in(axes, some);
    std::array order = {0, 1, 2};
    std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return box.size()[a] > box.size()[b]; });
    const glm::dmat3 sorted(axes[order[0]], axes[order[1]], glm::cross(axes[order[0]], axes[order[1]]));
    return {glm::normalize(glm::quat_cast(sorted)), axes * box.centre()};
}

} // namespace wingbeat
