#include "baker/blur/surface/simplified.h"

#include "base/hull.h"
#include "base/pick.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <array>
#include <map>

namespace wingbeat {
namespace {

std::vector<std::uint32_t> simplified(const Geometry& geometry, std::vector<std::uint32_t> indices,
                                      double fraction_of_beat, TriangleBudget allowed) {
    // Hard edges would stop the simplifier, and only seams in the paint matter here.
    const std::vector<glm::vec3>& positions = geometry.positions;
    std::vector<meshopt_Stream> streams = {{positions.data(), sizeof(glm::vec3), sizeof(glm::vec3)}};
    for (const std::vector<glm::vec2>& uvs : geometry.uv_sets)
        streams.push_back({uvs.data(), sizeof(glm::vec2), sizeof(glm::vec2)});
    if (!geometry.colour_sets.empty())
        streams.push_back({geometry.colour_sets[0].data(), sizeof(glm::vec4), sizeof(glm::vec4)});
    if (fraction_of_beat * static_cast<double>(allowed.enough * 3) < static_cast<double>(indices.size()))
        meshopt_generateShadowIndexBufferMulti(indices.data(), indices.data(), indices.size(), positions.size(),
                                               streams.data(), streams.size());

    // meshoptimizer takes any other vertex in the same place for a seam, used or not, so it sees only those used.
    std::vector<std::uint32_t> used = indices;
    std::ranges::sort(used);
    used.erase(std::unique(used.begin(), used.end()), used.end());
    for (std::uint32_t& index : indices)
        index = static_cast<std::uint32_t>(std::ranges::lower_bound(used, index) - used.begin());
    const std::vector<glm::vec3> seen = pick(positions, used);

    const auto budget = [&](std::size_t triangles) {
        return 3 * std::max<std::size_t>(std::lround(static_cast<double>(triangles) * fraction_of_beat), 16);
    };
    const auto reduce = [&](std::size_t count, bool sloppy) {
        if (indices.size() <= count)
            return;
        std::vector<std::uint32_t> fewer(indices.size());
        const float* points = &seen[0].x;
        fewer.resize(sloppy ? meshopt_simplifySloppy(fewer.data(), indices.data(), indices.size(), points, seen.size(),
                                                     sizeof seen[0], count, 1.0F, nullptr)
                            : meshopt_simplify(fewer.data(), indices.data(), indices.size(), points, seen.size(),
                                               sizeof seen[0], count, 0.004F, 0, nullptr));
        if (!fewer.empty())
            indices = fewer;
    };
    reduce(budget(allowed.enough), false);
    // Loose cards stop the careful simplifier.
    reduce(budget(allowed.most), true);
    return pick(used, indices);
}

bool is_hull(const Scene& scene, std::uint32_t mesh) {
    return is_inverted_hull(scene.materials[scene.meshes[mesh].material], std::array{&scene.meshes[mesh].geometry});
}

} // namespace

std::vector<WingPiece> simplify_wings(const Scene& scene, const Beat& beat, TriangleBudget budget) {
    std::size_t total = 0;
    for (const BeatingWing& wing : beat.wings)
        total += wing.triangles.size();
    std::vector<WingPiece> pieces;
    for (std::uint32_t wing = 0; wing < beat.wings.size(); ++wing) {
        std::map<std::uint32_t, std::vector<std::uint32_t>> by_mesh;
        for (const auto [mesh, triangle] : beat.wings[wing].triangles) {
            const auto first = scene.meshes[mesh].geometry.indices.begin() + 3 * std::ptrdiff_t{triangle};
            by_mesh[mesh].insert(by_mesh[mesh].end(), first, first + 3);
        }
        // The fits see both sides of a triangle, so an outline's hull would hide the wing inside it.
        auto painted = by_mesh;
        std::erase_if(painted, [&](const auto& entry) { return is_hull(scene, entry.first); });
        for (const auto& [mesh, all] : painted.empty() ? by_mesh : painted)
            pieces.push_back({wing, mesh,
                              simplified(scene.meshes[mesh].geometry, all,
                                         static_cast<double>(all.size()) / static_cast<double>(3 * total), budget)});
    }
    return pieces;
}

} // namespace wingbeat
