#pragma once

#include "baker/foliage/chains.h"

namespace wingbeat {

/// What a code of the wind texture can number.
constexpr std::size_t most_elements = 61441;

/// Fails with Fault::input past that.
void check_element_count(std::size_t count);

/// Numbers of points within one patch.
using PointIds = std::vector<std::uint32_t>;

/// One connected piece of surface that one chain carries: a leaf, a branch, or a whole welded tree.
struct Patch {
    std::uint32_t chain = 0;
    std::vector<std::uint32_t> model_points;
    std::vector<glm::vec3> points;
    std::vector<float> areas; ///< Around each point.
    std::vector<glm::uvec3> triangles;
    std::vector<glm::uvec2> rim; ///< Edges with one triangle.
    std::vector<std::uint32_t> link_starts, links;
    float area = 0;
    bool flat = false;
    bool solid = false; ///< A lump, such as a low-poly crown.
    Box box;

    std::span<const std::uint32_t> neighbours(std::uint32_t point) const {
        return {links.data() + link_starts[point], links.data() + link_starts[point + 1]};
    }
};

std::vector<Patch> cut_patches(const WeldedModel& model, const Chains& chains);

/// The shortest ways along edges from some points to all others.
struct Paths {
    std::vector<float> distances;
    PointIds previous; ///< A source's is itself.

    std::uint32_t farthest() const;
};

Paths walk_from(const Patch& patch, const PointIds& sources);

} // namespace wingbeat
