#include "base/hull.h"

#include "base/disjoint_sets.h"

#include <glm/geometric.hpp>
#include <glm/gtc/constants.hpp>

#include <algorithm>
#include <array>
#include <map>

namespace wingbeat {
namespace {

/// Six times the volume of the cone from `apex` to a triangle; negative if the triangle faces it.
double cone_volume(glm::dvec3 apex, glm::dvec3 a, glm::dvec3 b, glm::dvec3 c) {
    return glm::dot(a - apex, glm::cross(b - a, c - a));
}

/// A quick test that spares nearly every mesh the welding.
bool faces_inward(std::span<const Geometry* const> parts) {
    glm::dvec3 sum(0);
    double count = 0, volume = 0;
    for (const Geometry* part : parts)
        for (const std::uint32_t index : part->indices) {
            sum += part->positions[index];
            ++count;
        }
    for (const Geometry* part : parts)
        for (std::size_t i = 0; i < part->indices.size(); i += 3)
            volume += cone_volume(sum / count, part->positions[part->indices[i]], part->positions[part->indices[i + 1]],
                                  part->positions[part->indices[i + 2]]);
    return volume < 0;
}

/// Seams and hard edges split vertices, and do not open a shell.
Geometry welded(std::span<const Geometry* const> parts) {
    Geometry whole;
    std::map<std::array<float, 3>, std::uint32_t> numbers;
    for (const Geometry* part : parts) {
        std::vector<std::uint32_t> own;
        for (const glm::vec3& point : part->positions) {
            const auto [entry, is_new] =
                numbers.try_emplace({point.x, point.y, point.z}, static_cast<std::uint32_t>(numbers.size()));
            if (is_new)
                whole.positions.push_back(point);
            own.push_back(entry->second);
        }
        for (const std::uint32_t index : part->indices)
            whole.indices.push_back(own[index]);
    }
    return whole;
}

/// Connected triangles.
struct Shell {
    double area = 0;
    double volume = 0;
    double rim = 0; ///< The length of its open edges.
};

std::map<std::uint32_t, Shell> shells_of(const Geometry& mesh) {
    const std::vector<glm::vec3>& points = mesh.positions;
    const std::vector<std::uint32_t>& indices = mesh.indices;
    DisjointSets sets(points.size());
    std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
    for (std::size_t i = 0; i < indices.size(); ++i) {
        edges.emplace_back(indices[i], indices[i % 3 == 2 ? i - 2 : i + 1]);
        sets.join(edges.back().first, edges.back().second);
    }
    std::ranges::sort(edges);

    std::map<std::uint32_t, Shell> shells;
    for (const auto& [from, to] : edges)
        if (!std::ranges::binary_search(edges, std::pair(to, from)))
            shells[sets.find(from)].rim += glm::distance(points[from], points[to]);
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        const glm::dvec3 a = points[indices[i]], b = points[indices[i + 1]], c = points[indices[i + 2]];
        const std::uint32_t name = sets.find(indices[i]);
        shells[name].area += glm::length(glm::cross(b - a, c - a)) / 2;
        shells[name].volume += cone_volume(points[name], a, b, c) / 6;
    }
    return shells;
}

bool is_closed_and_inside_out(const Shell& shell) {
    // The largest hole that the rim could bound. That of a flat sheet is all of its area, and a bowl's is half.
    const double hole = shell.rim * shell.rim / (4 * glm::pi<double>());
    // A sheet that is doubled back to back is closed, and holds only rounding.
    return hole < 0.25 * shell.area && shell.volume < -1e-4 * std::pow(shell.area, 1.5);
}

} // namespace

bool is_inverted_hull(const Material& material, std::span<const Geometry* const> parts) {
    if (material.double_sided || !faces_inward(parts))
        return false;
    double in_hulls = 0, elsewhere = 0;
    for (const auto& entry : shells_of(welded(parts)))
        (is_closed_and_inside_out(entry.second) ? in_hulls : elsewhere) += entry.second.area;
    return in_hulls > elsewhere;
}

} // namespace wingbeat
