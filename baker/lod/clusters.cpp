#include "baker/lod/clusters.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <numeric>

namespace wingbeat {

std::vector<std::uint32_t> clustered(const Welded& model, std::span<const std::uint32_t> corners,
                                     std::span<const glm::vec3> points, std::size_t triangles) {
    std::vector<std::vector<std::uint32_t>> by_mesh(model.first_vertex.size());
    for (const std::uint32_t vertex : corners)
        by_mesh[model.mesh_of[vertex]].push_back(vertex);
    std::vector<std::uint32_t> all;
    for (const std::vector<std::uint32_t>& own : by_mesh) {
        if (own.empty())
            continue;
        // meshoptimizer may choose any vertex that it is given, so it gets only this mesh's corners.
        std::vector<glm::vec3> positions(own.size());
        std::ranges::transform(own, positions.begin(),
                               [&](std::uint32_t vertex) { return points[model.point_of[vertex]]; });
        std::vector<std::uint32_t> in_order(own.size()), fewer(own.size());
        std::iota(in_order.begin(), in_order.end(), 0U);
        fewer.resize(meshopt_simplifySloppy(fewer.data(), in_order.data(), own.size(), &positions[0].x, own.size(),
                                            sizeof positions[0], 3 * (own.size() * triangles / corners.size()), 1,
                                            nullptr));
        for (const std::uint32_t corner : fewer)
            all.push_back(own[corner]);
    }
    return all;
}

} // namespace wingbeat
