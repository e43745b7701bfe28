#pragma once

#include "baker/scene/scene.h"
#include "base/box.h"

#include <algorithm>
#include <optional>
#include <span>

namespace wingbeat {

/// All of a model's triangles, on points that seams and hard edges do not split.
struct WeldedModel {
    std::vector<glm::vec3> points;
    std::vector<std::uint32_t> point_of; ///< For each vertex.
    std::vector<glm::uvec3> triangles;   ///< None is there twice, or has a point twice.
    std::vector<std::uint32_t> nodes;    ///< What carries most of each triangle.
    std::vector<std::uint32_t> meshes;   ///< The one that each triangle is from.
    std::vector<glm::uvec3> vertices;    ///< Each triangle's, in that mesh.
    std::vector<glm::uvec2> neighbours;  ///< Pairs of triangles that share an edge.
    std::vector<std::uint32_t> islands;  ///< For each triangle. Those that touch only at a point are apart.
    Box box;

    /// What tolerances are a share of: the height, unless the model is flat.
    float scale() const { return std::max({box.size().y, 0.02F * box.diagonal(), 1e-12F}); }
    float area(std::size_t triangle) const;
    glm::vec3 centre(std::size_t triangle) const;
};

/// `positions` are those of every vertex of every mesh, in order.
WeldedModel weld_model(const Scene& scene, std::span<const glm::vec3> positions);

/// Some of the triangles, on the same points and in the same box.
WeldedModel keep_triangles(const WeldedModel& model, std::span<const std::uint32_t> kept);

/// An edge of a triangle, which sorts beside the other triangles' copies of it.
struct TriangleEdge {
    std::uint32_t low, high, triangle;

    bool joins_same_points(const TriangleEdge& other) const { return low == other.low && high == other.high; }
};

std::vector<TriangleEdge> sorted_edges(std::span<const glm::uvec3> triangles);

} // namespace wingbeat
