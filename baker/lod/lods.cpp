#include "baker/lod/lods.h"

#include "baker/lod/simplify.h"
#include "base/pick.h"

#include <fmt/format.h>
#include <meshoptimizer.h>

#include <map>

namespace wingbeat {
namespace {

/// The vertices that `corners` use, in the order that the vertex cache likes.
Geometry compact(const Geometry& full, const std::vector<LodCorner>& corners, bool keeps_uvs) {
    std::map<LodCorner, std::uint32_t> numbers;
    std::vector<LodCorner> distinct;
    std::vector<std::uint32_t> indices;
    indices.reserve(corners.size());
    for (LodCorner corner : corners) {
        corner.paint = keeps_uvs ? corner.vertex : corner.paint;
        const auto [entry, is_new] = numbers.try_emplace(corner, distinct.size());
        if (is_new)
            distinct.push_back(corner);
        indices.push_back(entry->second);
    }
    meshopt_optimizeVertexCache(indices.data(), indices.data(), indices.size(), distinct.size());
    std::vector<std::uint32_t> kept, painted, new_index(distinct.size(), UINT32_MAX);
    for (std::uint32_t& index : indices) {
        if (new_index[index] == UINT32_MAX) {
            new_index[index] = static_cast<std::uint32_t>(kept.size());
            kept.push_back(distinct[index].vertex);
            painted.push_back(distinct[index].paint);
        }
        index = new_index[index];
    }
    Geometry geometry{.positions = pick(full.positions, kept),
                      .normals = pick(full.normals, kept),
                      .tangents = pick(full.tangents, kept),
                      .indices = std::move(indices)};
    for (const std::vector<glm::vec2>& set : full.uv_sets)
        geometry.uv_sets.push_back(pick(set, &set == &full.uv_sets.back() ? kept : painted));
    for (const std::vector<glm::vec4>& set : full.colour_sets)
        geometry.colour_sets.push_back(pick(set, kept));
    return geometry;
}

/// Its picture gives its outline, and a smeared one is better than none.
bool is_cut_out(const Bake& bake, std::uint32_t mesh) {
    return is_ribbon(bake, mesh) || bake.materials[bake.meshes[mesh].material].alpha_mode != AlphaMode::opaque;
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
        const std::vector<std::vector<LodCorner>> corners = unweld(bake, model, level.corners, level.seams);
        for (std::uint32_t mesh = 0; mesh < bake.meshes.size(); ++mesh)
            lod.meshes.push_back(compact(bake.meshes[mesh].geometry, corners[mesh], is_cut_out(bake, mesh)));
    }
    return lods;
}

} // namespace wingbeat
