#include "baker/scene/mesh/polygons.h"

#include "baker/scene/import_limits.h"
#include "baker/scene/mesh/weld.h"
#include "baker/scene/problems.h"
#include "base/pick.h"

#include <glm/geometric.hpp>

#include <map>
#include <numeric>

namespace wingbeat {
namespace {

/// Cuts off ears, so that a concave face keeps its outline. `ring` and the triangles hold numbers of corners.
void cut_into_triangles(const Polygons& polygons, std::vector<std::uint32_t> ring,
                        std::vector<std::uint32_t>& triangles) {
    const auto at = [&](std::size_t i) { return glm::dvec3(polygons.points[polygons.corners[ring[i % ring.size()]]]); };
    glm::dvec3 normal(0);
    for (std::size_t i = 1; i + 1 < ring.size(); ++i)
        normal += glm::cross(at(i) - at(0), at(i + 1) - at(0));
    const auto turn = [&](glm::dvec3 a, glm::dvec3 b, glm::dvec3 c) {
        return glm::dot(glm::cross(b - a, c - a), normal);
    };
    const auto is_ear = [&](std::size_t first) {
        const glm::dvec3 a = at(first), b = at(first + 1), c = at(first + 2);
        bool clear = turn(a, b, c) > 0;
        for (std::size_t i = 3; clear && i < ring.size(); ++i) {
            const glm::dvec3 other = at(first + i);
            clear = other == a || other == b || other == c ||
                    std::min({turn(a, b, other), turn(b, c, other), turn(c, a, other)}) < 0;
        }
        return clear;
    };
    // A face that crosses itself runs out of ears, and the rest of it becomes a fan.
    std::size_t tries = 16 * ring.size();
    for (std::size_t first = 0; ring.size() >= 3;) {
        for (; ring.size() > 3 && tries > 0 && !is_ear(first); --tries)
            first = (first + 1) % ring.size();
        const std::size_t tip = (first + 1) % ring.size();
        triangles.insert(triangles.end(), {ring[first], ring[tip], ring[(first + 2) % ring.size()]});
        ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(tip));
        first -= tip < first ? 1 : 0;
    }
}

Geometry geometry_of_corners(const Polygons& polygons, const std::vector<std::uint32_t>& corners) {
    const Geometry& all = polygons.at_corners;
    Geometry geometry{.positions = pick(polygons.points, pick(polygons.corners, corners))};
    if (!all.normals.empty())
        geometry.normals = pick(all.normals, corners);
    for (std::size_t set = 0; set < std::min(all.uv_sets.size(), limits::attribute_sets); ++set)
        for (glm::vec2& uv : geometry.uv_sets.emplace_back(pick(all.uv_sets[set], corners)))
            uv.y = 1 - uv.y;
    for (std::size_t set = 0; set < std::min(all.colour_sets.size(), limits::attribute_sets); ++set)
        geometry.colour_sets.push_back(pick(all.colour_sets[set], corners));
    geometry.indices.resize(corners.size());
    std::iota(geometry.indices.begin(), geometry.indices.end(), 0);
    return geometry;
}

} // namespace

void check_polygons(const Polygons& polygons, std::string_view name) {
    check_limit(polygons.corners.size(), limits::corners / 3, "polygon corners");
    if (std::accumulate(polygons.sizes.begin(), polygons.sizes.end(), std::size_t{0}) != polygons.corners.size())
        fail_damaged(fmt::format("the faces of '{}' do not add up to its corners", name));
    for (const std::uint32_t size : polygons.sizes)
        check_limit(size, limits::polygon_corners, "corners in one polygon");
    for (const std::uint32_t point : polygons.corners)
        checked_index(point, polygons.points.size(), "point");
}

std::vector<std::uint32_t> places_of_corners(const Polygons& polygons, Scope scope, std::size_t count) {
    std::vector<std::uint32_t> places;
    if (scope == Scope::mesh && count == 1) {
        places.resize(polygons.corners.size());
    } else if (scope == Scope::face && count == polygons.sizes.size()) {
        for (std::uint32_t face = 0; face < count; ++face)
            places.insert(places.end(), polygons.sizes[face], face);
    } else if (scope == Scope::point && count == polygons.points.size()) {
        places = polygons.corners;
    } else if (scope == Scope::corner && count == polygons.corners.size()) {
        places.resize(count);
        std::iota(places.begin(), places.end(), 0);
    }
    return places;
}

Mesh mesh_of_points(const Polygons& polygons, std::string name, std::uint32_t node) {
    return {.name = std::move(name),
            .node = node,
            .influence_starts = std::vector<std::uint32_t>(polygons.points.size() + 1)};
}

void add_polygons(Scene& scene, const Polygons& polygons, const Mesh& deformers) {
    std::map<std::uint32_t, std::vector<std::uint32_t>> triangles_by_material;
    std::uint32_t first = 0;
    for (std::size_t face = 0; face < polygons.sizes.size(); first += polygons.sizes[face++]) {
        std::vector<std::uint32_t> ring(polygons.sizes[face]);
        std::iota(ring.begin(), ring.end(), first);
        if (polygons.clockwise)
            std::ranges::reverse(ring);
        if (polygons.materials[face] != Polygons::hole && ring.size() >= 3)
            cut_into_triangles(polygons, std::move(ring), triangles_by_material[polygons.materials[face]]);
    }
    for (const auto& [material, corners] : triangles_by_material) {
        Geometry geometry = geometry_of_corners(polygons, corners);
        const std::vector<std::uint32_t> points = pick(polygons.corners, corners);
        Mesh mesh = deformers;
        copy_vertices(mesh, pick(points, weld_geometry(geometry, points)));
        mesh.geometry = std::move(geometry);
        mesh.material = material;
        add_mesh(scene, std::move(mesh), {});
    }
}

} // namespace wingbeat
