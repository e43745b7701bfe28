#include "baker/foliage/surface.h"

#include "baker/foliage/point_grid.h"
#include "baker/scene/deform/deform.h"
#include "base/disjoint_sets.h"
#include "base/pick.h"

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
    using Triple = std::array<std::uint32_t, 3>;
    std::vector<std::tuple<Triple, std::uint32_t, std::uint32_t, Triple>> found;
    std::size_t first = 0;
    for (std::uint32_t index = 0; index < scene.meshes.size(); ++index) {
        const Mesh& mesh = scene.meshes[index];
        for (std::size_t corner = 0; corner < mesh.geometry.indices.size(); corner += 3) {
            Triple vertices{}, points{}, nodes{};
            for (std::size_t i = 0; i < 3; ++i) {
                vertices[i] = mesh.geometry.indices[corner + i];
                points[i] = model.point_of[first + vertices[i]];
                nodes[i] = carrier_of(scene, mesh, vertices[i]);
            }
            std::ranges::sort(points);
            // A triangle between two bones goes to the child, whose root it is.
            if (points[0] != points[1] && points[1] != points[2])
                found.emplace_back(points, std::ranges::max(nodes), index, vertices);
        }
        first += mesh.geometry.positions.size();
    }
    std::ranges::sort(found);
    model.triangles = model.vertices = {};
    model.nodes = model.meshes = {};
    for (std::size_t i = 0; i < found.size(); ++i)
        if (const auto& [points, node, mesh, vertices] = found[i]; i == 0 || points != std::get<0>(found[i - 1])) {
            model.triangles.emplace_back(points[0], points[1], points[2]);
            model.nodes.push_back(node);
            model.meshes.push_back(mesh);
            model.vertices.emplace_back(vertices[0], vertices[1], vertices[2]);
        }
}

void find_islands(WeldedModel& model) {
    const std::vector<TriangleEdge> edges = sorted_edges(model.triangles);
    DisjointSets islands(model.triangles.size());
    model.neighbours.clear();
    for (std::size_t i = 1; i < edges.size(); ++i)
        if (edges[i].joins_same_points(edges[i - 1])) {
            model.neighbours.emplace_back(edges[i - 1].triangle, edges[i].triangle);
            islands.join(edges[i - 1].triangle, edges[i].triangle);
        }
    model.islands.clear();
    for (std::uint32_t triangle = 0; triangle < model.triangles.size(); ++triangle)
        model.islands.push_back(islands.find(triangle));
}

/// Pieces that were placed edge to edge by eye, or rounded apart by an exporter, become one. Returns whether any did.
bool close_seams(WeldedModel& model) {
    const std::vector<TriangleEdge> edges = sorted_edges(model.triangles);
    std::vector<TriangleEdge> rim;
    std::vector<glm::vec3> middles;
    for (std::size_t i = 0; i < edges.size(); ++i)
        if ((i == 0 || !edges[i].joins_same_points(edges[i - 1])) &&
            (i + 1 == edges.size() || !edges[i].joins_same_points(edges[i + 1]))) {
            rim.push_back(edges[i]);
            middles.push_back((model.points[edges[i].low] + model.points[edges[i].high]) / 2.0F);
        }
    const PointGrid grid(middles, 2e-3F * model.scale());
    DisjointSets joined(model.points.size());
    bool any = false;
    const auto apart = [&](std::uint32_t a, std::uint32_t b) {
        return glm::distance(model.points[a], model.points[b]);
    };
    for (std::size_t i = 0; i < rim.size(); ++i)
        grid.visit_near(middles[i], [&](std::uint32_t other) {
            const TriangleEdge edge = rim[i];
            auto [low, high, triangle] = rim[other];
            if (apart(edge.low, high) < apart(edge.low, low))
                std::swap(low, high);
            if (model.islands[triangle] != model.islands[edge.triangle] &&
                std::max(apart(edge.low, low), apart(edge.high, high)) <
                    std::min(grid.cell, 0.03F * apart(low, high))) {
                joined.join(edge.low, low);
                joined.join(edge.high, high);
                any = true;
            }
        });
    for (std::uint32_t& point : model.point_of)
        point = joined.find(point);
    return any;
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
    find_islands(model);
    if (close_seams(model)) {
        gather_triangles(scene, model);
        find_islands(model);
    }
    return model;
}

WeldedModel keep_triangles(const WeldedModel& model, std::span<const std::uint32_t> kept) {
    WeldedModel some{.points = model.points,
                     .point_of = model.point_of,
                     .triangles = pick(model.triangles, kept),
                     .nodes = pick(model.nodes, kept),
                     .meshes = pick(model.meshes, kept),
                     .vertices = pick(model.vertices, kept),
                     .box = model.box};
    find_islands(some);
    return some;
}

} // namespace wingbeat
