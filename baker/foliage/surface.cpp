#include "baker/foliage/surface.h"

#include "baker/scene/deform/deform.h"
#include "base/disjoint_sets.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace wingbeat {
namespace {

void weld_points(std::span<const glm::vec3> positions, WeldedModel& model) {
    const double cell = std::max(2e-6 * model.box.diagonal(), 1e-12);
    std::vector<std::pair<std::array<std::int64_t, 3>, std::uint32_t>> cells;
    for (std::uint32_t vertex = 0; vertex < positions.size(); ++vertex) {
        const glm::dvec3 at = glm::dvec3(positions[vertex]) / cell;
        cells.push_back({{std::llround(at.x), std::llround(at.y), std::llround(at.z)}, vertex});
    }
    std::ranges::sort(cells);
    model.point_of.resize(positions.size());
    for (std::size_t i = 0; i < cells.size(); ++i) {
        if (i == 0 || cells[i].first != cells[i - 1].first)
            model.points.push_back(positions[cells[i].second]);
        model.point_of[cells[i].second] = static_cast<std::uint32_t>(model.points.size() - 1);
    }
}

void gather_triangles(const Scene& scene, WeldedModel& model) {
    std::vector<std::pair<std::array<std::uint32_t, 3>, std::uint32_t>> found;
    std::size_t first = 0;
    for (const Mesh& mesh : scene.meshes) {
        const std::vector<std::uint32_t>& indices = mesh.geometry.indices;
        for (std::size_t corner = 0; corner < indices.size(); corner += 3) {
            std::array<std::uint32_t, 3> points{}, nodes{};
            for (std::size_t i = 0; i < 3; ++i) {
                const std::uint32_t vertex = indices[corner + i];
                points[i] = model.point_of[first + vertex];
                nodes[i] = carrier_of(scene, mesh, vertex);
            }
            std::ranges::sort(points);
            // A triangle between two bones goes to the child, whose root it is.
            if (points[0] != points[1] && points[1] != points[2])
                found.emplace_back(points, std::ranges::max(nodes));
        }
        first += mesh.geometry.positions.size();
    }
    std::ranges::sort(found);
    for (std::size_t i = 0; i < found.size(); ++i)
        if (const auto& [points, node] = found[i]; i == 0 || points != found[i - 1].first) {
            model.triangles.emplace_back(points[0], points[1], points[2]);
            model.nodes.push_back(node);
        }
}

} // namespace

float WeldedModel::area(std::size_t triangle) const {
    const glm::uvec3 corners = triangles[triangle];
    return glm::length(glm::cross(points[corners.y] - points[corners.x], points[corners.z] - points[corners.x])) / 2;
}

glm::vec3 WeldedModel::centre(std::size_t triangle) const {
    const glm::uvec3 corners = triangles[triangle];
    return (points[corners.x] + points[corners.y] + points[corners.z]) / 3.0F;
}

std::vector<TriangleEdge> sorted_edges(std::span<const glm::uvec3> triangles) {
    std::vector<TriangleEdge> edges;
    edges.reserve(3 * triangles.size());
    for (std::uint32_t triangle = 0; triangle < triangles.size(); ++triangle)
        for (int corner = 0; corner < 3; ++corner) {
            const std::uint32_t a = triangles[triangle][corner], b = triangles[triangle][(corner + 1) % 3];
            edges.push_back({std::min(a, b), std::max(a, b), triangle});
        }
    std::ranges::sort(edges, {},
                      [](const TriangleEdge& edge) { return std::tuple(edge.low, edge.high, edge.triangle); });
    return edges;
}

WeldedModel weld_model(const Scene& scene, std::span<const glm::vec3> positions) {
    WeldedModel model;
    for (const glm::vec3& position : positions)
        model.box.add(position);
    weld_points(positions, model);
    gather_triangles(scene, model);

    const std::vector<TriangleEdge> edges = sorted_edges(model.triangles);
    DisjointSets islands(model.triangles.size());
    for (std::size_t i = 1; i < edges.size(); ++i)
        if (edges[i].joins_same_points(edges[i - 1])) {
            model.neighbours.emplace_back(edges[i - 1].triangle, edges[i].triangle);
            islands.join(edges[i - 1].triangle, edges[i].triangle);
        }
    for (std::uint32_t triangle = 0; triangle < model.triangles.size(); ++triangle)
        model.islands.push_back(islands.find(triangle));
    return model;
}

} // namespace wingbeat
