#pragma once

#include "baker/vat/study/sharing.h"
#include "formats/bake.h"

namespace wingbeat {

/// For each mesh of a scene and each of its triangles, a label. Empty labels them all 0.
using TriangleLabels = std::vector<std::vector<std::uint32_t>>;

/// Where a scene's vertices and triangles go in a bake.
struct Layout {
    std::uint32_t lookup_uv_set = 0;
    std::vector<VertexIds> pages; ///< The vertex that stands for each slot.
    std::vector<BakedMesh> meshes;
    std::vector<std::uint32_t> labels; ///< That of each mesh's triangles.
};

/// Fills pages of at most `slots_per_page` slots, and splits the meshes by page and by label.
Layout lay_out(const Scene& scene, const RestMesh& rest, const Sharing& sharing, const TriangleLabels& labels,
               std::size_t slots_per_page);

/// The slots that lay_out() would give each page.
std::vector<std::size_t> page_sizes(const Scene& scene, const Sharing& sharing, std::size_t slots_per_page);

/// The slot of one vertex of a baked mesh.
inline std::uint32_t slot_of(const Geometry& geometry, std::size_t vertex) {
    const glm::uvec2 lookup(geometry.uv_sets.back()[vertex]);
    return lookup.x + lookup_base * lookup.y;
}

/// The id of each mesh's first vertex.
VertexIds first_vertices(const Scene& scene);

} // namespace wingbeat
