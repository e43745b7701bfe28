#include "baker/lod/lods.h"

#include "baker/lod/simplify.h"
#include "base/pick.h"

#include <fmt/format.h>
#include <meshoptimizer.h>

namespace wingbeat {
namespace {

/// The vertices that `indices` use, in the order that the vertex cache likes.
Geometry compact(const Geometry& full, std::vector<std::uint32_t> indices) {
    meshopt_optimizeVertexCache(indices.data(), indices.data(), indices.size(), full.positions.size());
    std::vector<std::uint32_t> kept, new_index(full.positions.size(), UINT32_MAX);
    for (std::uint32_t& index : indices) {
        if (new_index[index] == UINT32_MAX) {
            new_index[index] = static_cast<std::uint32_t>(kept.size());
            kept.push_back(index);
        }
        index = new_index[index];
    }
    Geometry geometry{.positions = pick(full.positions, kept),
                      .normals = pick(full.normals, kept),
                      .tangents = pick(full.tangents, kept),
                      .indices = std::move(indices)};
    for (const std::vector<glm::vec2>& set : full.uv_sets)
        geometry.uv_sets.push_back(pick(set, kept));
    for (const std::vector<glm::vec4>& set : full.colour_sets)
        geometry.colour_sets.push_back(pick(set, kept));
    return geometry;
}

} // namespace

std::vector<Lod> make_lods(gpu::Device& device, const Bake& bake, int count) {
    if (count <= 0)
        return {};
    const Welded model = weld(bake, play_poses(device, bake));
    std::vector<Lod> lods;
    for (const Simplified& level : simplify_levels(model, count)) {
        Lod& lod = lods.emplace_back(Lod{.file = fmt::format("lod-{}.glb", lods.size() + 1),
                                         .triangles = level.corners.size() / 3,
                                         .error = level.error});
        std::vector<std::vector<std::uint32_t>> indices = unweld(bake, model, level.corners, level.seams);
        for (std::size_t mesh = 0; mesh < bake.meshes.size(); ++mesh)
            lod.meshes.push_back(compact(bake.meshes[mesh].geometry, std::move(indices[mesh])));
    }
    return lods;
}

} // namespace wingbeat
