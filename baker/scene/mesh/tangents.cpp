#include "baker/scene/mesh/tangents.h"

#include "baker/scene/mesh/normals.h"
#include "baker/scene/mesh/weld.h"
#include "base/parallel.h"

#include <glm/geometric.hpp>

#include <numeric>

namespace wingbeat {
namespace {

constexpr glm::vec3 no_direction{0, 0, 0};

/// The directions on a triangle in which its image goes right and up. Zero if its UVs have no area.
struct ImageAxes {
    glm::vec3 right = no_direction;
    glm::vec3 up = no_direction;
};

ImageAxes image_axes(const Geometry& geometry, std::size_t uv_set, const std::uint32_t* triangle) {
    const auto& uvs = geometry.uv_sets[uv_set];
    const glm::dvec3 edge_1 = geometry.positions[triangle[1]] - geometry.positions[triangle[0]];
    const glm::dvec3 edge_2 = geometry.positions[triangle[2]] - geometry.positions[triangle[0]];
    const glm::dvec2 uv_1 = uvs[triangle[1]] - uvs[triangle[0]];
    const glm::dvec2 uv_2 = uvs[triangle[2]] - uvs[triangle[0]];
    const double area = uv_1.x * uv_2.y - uv_2.x * uv_1.y;
    if (area == 0)
        return {};
    // V runs down the image, and a normal map's green points up it.
    return {unit_or((edge_1 * uv_2.y - edge_2 * uv_1.y) / area, no_direction),
            unit_or((edge_1 * uv_2.x - edge_2 * uv_1.x) / area, no_direction)};
}

float corner_angle(const Geometry& geometry, const std::uint32_t* triangle, int corner) {
    const glm::dvec3 origin = geometry.positions[triangle[corner]];
    const glm::dvec3 a = glm::dvec3(geometry.positions[triangle[(corner + 1) % 3]]) - origin;
    const glm::dvec3 b = glm::dvec3(geometry.positions[triangle[(corner + 2) % 3]]) - origin;
    return static_cast<float>(std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b)));
}

/// Weights each triangle by its angle at the vertex, so the result does not depend on how polygons were cut.
void generate_tangents(Mesh& mesh, std::size_t uv_set) {
    Geometry& geometry = mesh.geometry;
    const std::size_t count = geometry.positions.size();
    std::vector<glm::vec4> tangents(count, glm::vec4(0));
    std::vector<std::uint32_t> mirror_twin(count, 0);
    std::vector<std::uint32_t> sources(count);
    std::iota(sources.begin(), sources.end(), 0);

    // What each corner adds to its vertex, and the side in w: 0 if its triangle has no UV area.
    std::vector<glm::vec4> shares(geometry.indices.size(), glm::vec4(0));
    parallel_for(shares.size() / 3, 1 << 12, [&](std::size_t index) {
        const std::uint32_t* triangle = &geometry.indices[3 * index];
        const ImageAxes axes = image_axes(geometry, uv_set, triangle);
        for (int corner = 0; corner < 3 && axes.right != no_direction; ++corner) {
            const glm::vec3 normal = geometry.normals[triangle[corner]];
            shares[3 * index + corner] = {axes.right * corner_angle(geometry, triangle, corner),
                                          glm::dot(glm::cross(normal, axes.right), axes.up) < 0 ? -1 : 1};
        }
    });
    for (std::size_t corner = 0; corner < shares.size(); ++corner) {
        const float side = shares[corner].w;
        if (side == 0)
            continue;
        std::uint32_t& vertex = geometry.indices[corner];
        if (tangents[vertex].w == -side) {
            if (mirror_twin[vertex] == 0) {
                mirror_twin[vertex] = static_cast<std::uint32_t>(sources.size());
                sources.push_back(vertex);
                tangents.emplace_back(0);
            }
            vertex = mirror_twin[vertex];
        }
        tangents[vertex] = {glm::vec3(tangents[vertex] + shares[corner]), side};
    }
    if (sources.size() > count)
        copy_vertices(mesh, sources);
    geometry.tangents = std::move(tangents);
}

} // namespace

void complete_tangents(Mesh& mesh, std::size_t uv_set) {
    Geometry& geometry = mesh.geometry;
    if (geometry.tangents.empty() && uv_set < geometry.uv_sets.size())
        generate_tangents(mesh, uv_set);
    geometry.tangents.resize(geometry.positions.size(), glm::vec4(0));
    parallel_for(geometry.positions.size(), 1 << 14, [&](std::size_t vertex) {
        const glm::vec3 normal = geometry.normals[vertex];
        const auto flatten = [&](glm::vec3 direction) { return direction - normal * glm::dot(normal, direction); };
        glm::vec4& tangent = geometry.tangents[vertex];
        glm::vec3 direction = flatten(unit_or(glm::vec3(tangent), no_direction));
        if (glm::length(direction) < 1e-3F)
            direction = flatten(std::abs(normal.x) < 0.9F ? glm::vec3(1, 0, 0) : glm::vec3(0, 0, 1));
        tangent = {glm::normalize(direction), tangent.w < 0 ? -1.0F : 1.0F};
    });
}

} // namespace wingbeat
