#pragma once

#include "baker/scene/scene.h"
#include "base/box.h"

#include <span>

namespace wingbeat {

/// All of a model's triangles, on points that seams and hard edges do not split.
struct WeldedModel {
    std::vector<glm::vec3> points;
    std::vector<std::uint32_t> point_of; ///< For each vertex.
    std::vector<glm::uvec3> triangles;   ///< None is there twice, or has a point twice.
    std::vector<std::uint32_t> nodes;    ///< What carries most of each triangle.
    std::vector<glm::uvec2> neighbours;  ///< Pairs of triangles that share an edge.
    std::vector<std::uint32_t> islands;  ///< For each triangle. Those that touch only at a point are apart.
    Box box;

    float area(std::size_t triangle) const;
    glm::vec3 centre(std::size_t triangle) const;
};

/// `positions` are those of every vertex of every mesh, in order.
WeldedModel weld_model(const Scene& scene, std::span<const glm::vec3> positions);

/// An edge of a triangle, which sorts beside the other triangles' copies of it.
struct TriangleEdge {
    std::uint32_t low, high, triangle;

    bool joins_same_points(const TriangleEdge& other) const { return low == other.low && high == other.high; }
};

std::vector<TriangleEdge> sorted_edges(std::span<const glm::uvec3> triangles);

} // namespace wingbeat
