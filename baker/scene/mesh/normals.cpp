#include "baker/scene/mesh/normals.h"

#include "baker/scene/mesh/weld.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <numeric>

namespace wingbeat {
namespace {

constexpr glm::vec3 zero{0, 0, 0};

/// The normal times twice the area. Doubles keep tiny and huge models in range.
glm::dvec3 area_normal(std::span<const glm::vec3> positions, const std::uint32_t* triangle) {
    const glm::dvec3 origin = positions[triangle[0]];
    return glm::cross(glm::dvec3(positions[triangle[1]]) - origin, glm::dvec3(positions[triangle[2]]) - origin);
}

/// The summed area normals of the triangles around each group of vertices.
std::vector<glm::dvec3> group_normals(std::span<const glm::vec3> positions, std::span<const std::uint32_t> indices,
                                      std::span<const std::uint32_t> groups) {
    std::vector<glm::dvec3> sums(groups.size(), glm::dvec3(0));
    for (std::size_t first = 0; first < indices.size(); first += 3) {
        const glm::dvec3 normal = area_normal(positions, &indices[first]);
        for (const std::uint32_t vertex : indices.subspan(first, 3))
            sums[groups[vertex]] += normal;
    }
    return sums;
}

/// What the shortest rotation from `from` to `to` adds to `normal`.
glm::vec3 turn_offset(glm::vec3 normal, glm::vec3 from, glm::vec3 to) {
    const float cosine = glm::dot(from, to);
    if (cosine < -0.999F)
        return to - from;
    const glm::vec3 axis = glm::cross(from, to);
    return glm::cross(axis, normal) + glm::cross(axis, glm::cross(axis, normal)) / (1 + cosine);
}

} // namespace

glm::vec3 unit_or(glm::dvec3 direction, glm::vec3 fallback) {
    const double length = glm::length(direction);
    return length > 0 && std::isfinite(length) ? glm::vec3(direction / length) : fallback;
}

void complete_normals(Mesh& mesh, Shading shading) {
    Geometry& geometry = mesh.geometry;
    geometry.normals.resize(geometry.positions.size(), zero);
    for (glm::vec3& normal : geometry.normals)
        normal = unit_or(normal, zero);
    if (std::find(geometry.normals.begin(), geometry.normals.end(), zero) == geometry.normals.end())
        return;

    copy_vertices(mesh, geometry.indices);
    std::iota(geometry.indices.begin(), geometry.indices.end(), 0);
    const std::vector<std::uint32_t> places = number_alike(geometry.positions, geometry.positions);
    const std::vector<glm::dvec3> around = group_normals(geometry.positions, geometry.indices, places);
    for (std::size_t corner = 0; corner < geometry.indices.size(); ++corner) {
        if (geometry.normals[corner] != zero)
            continue;
        const glm::vec3 smooth = unit_or(around[places[corner]], zero);
        const glm::vec3 flat = unit_or(area_normal(geometry.positions, &geometry.indices[corner / 3 * 3]),
                                       smooth == zero ? glm::vec3(0, 1, 0) : smooth);
        // Within 25 degrees of the face. A box stays sharp however its sides were cut into triangles.
        constexpr float gentle_cosine = 0.9F;
        const bool gentle = glm::dot(flat, smooth) > gentle_cosine;
        geometry.normals[corner] = shading == Shading::smooth && gentle ? smooth : flat;
    }
}

void derive_morph_normals(Mesh& mesh) {
    if (mesh.morphs.empty())
        return;
    const Geometry& geometry = mesh.geometry;
    // Vertices split by a UV seam share a group, and those split by a hard edge do not.
    const std::vector<std::uint32_t> groups = number_alike(geometry.positions, geometry.normals);
    const std::vector<glm::dvec3> before = group_normals(geometry.positions, geometry.indices, groups);
    for (MorphTarget& morph : mesh.morphs) {
        if (!morph.normals.empty() || !morph.tangents.empty())
            continue;
        std::vector<glm::vec3> offsets(groups.size(), zero);
        std::vector<glm::vec3> shaped = geometry.positions;
        for (std::size_t entry = 0; entry < morph.vertices.size(); ++entry) {
            offsets[morph.vertices[entry]] = morph.positions[entry];
            shaped[morph.vertices[entry]] += morph.positions[entry];
        }
        const std::vector<glm::dvec3> after = group_normals(shaped, geometry.indices, groups);

        // A vertex that stays put still turns if its neighbour moves.
        morph = {.weight = morph.weight};
        for (std::uint32_t vertex = 0; vertex < groups.size(); ++vertex) {
            const std::uint32_t group = groups[vertex];
            if (offsets[vertex] == zero && before[group] == after[group])
                continue;
            morph.vertices.push_back(vertex);
            morph.positions.push_back(offsets[vertex]);
            morph.normals.push_back(
                turn_offset(geometry.normals[vertex], unit_or(before[group], zero), unit_or(after[group], zero)));
        }
    }
}

} // namespace wingbeat
