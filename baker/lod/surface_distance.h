#pragma once

#include "base/box.h"

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace wingbeat {

using Triangle = std::array<std::uint32_t, 3>;

/// Triangles in a hierarchy of boxes that is built once and refitted to each pose.
class MovingSurface {
public:
    /// Starts in `pose`.
    MovingSurface(std::span<const Triangle> unsorted, std::span<const glm::vec3> pose);

    /// `pose` must outlive the queries.
    void move_to(std::span<const glm::vec3> pose);

    /// The distance from `point` to the surface, or any distance to it that is at most `near_enough`.
    /// `nearest` is the index of the triangle to try first, and becomes that of the one found.
    float distance(glm::vec3 point, float near_enough, std::uint32_t& nearest) const;

    const Triangle& triangle(std::uint32_t index) const { return triangles[index]; }

private:
    float squared_distance(glm::vec3 point, std::uint32_t index) const;

    std::vector<Triangle> triangles;
    std::span<const glm::vec3> positions;
    std::size_t leaves = 0;
    std::vector<Box> boxes; ///< Box i holds boxes 2i and 2i + 1. The leaves come last.
};

} // namespace wingbeat
