#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include <limits>

namespace wingbeat {

/// Axis-aligned; empty until something is added.
struct Box {
    glm::vec3 min{std::numeric_limits<float>::max()};
    glm::vec3 max{std::numeric_limits<float>::lowest()};

    void add(glm::vec3 point) { add(Box{point, point}); }
    void add(const Box& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }
    glm::vec3 size() const { return max - min; }
    glm::vec3 centre() const { return (min + max) / 2.0F; }
    float diagonal() const { return glm::length(size()); }
    glm::vec3 corner(int index) const { return glm::mix(min, max, glm::bvec3(index & 1, index & 2, index & 4)); }
};

} // namespace wingbeat
