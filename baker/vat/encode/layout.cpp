#include "baker/vat/encode/layout.h"

#include "base/parallel.h"

#include <algorithm>
#include <map>

namespace wingbeat {
namespace {

constexpr std::uint32_t unseen = UINT32_MAX;

/// A baked mesh before its vertices are gathered.
struct Piece {
    std::uint32_t mesh = 0;
    std::uint32_t page = 0;
    std::uint32_t label = 0;
    std::vector<std::uint32_t> corners;
};

struct Placing {
    const Sharing& sharing;
    std::size_t slots_per_page = 0;
    std::vector<std::vector<std::uint32_t>> groups_of_page;
    std::vector<std::uint32_t> last_page_of_group = std::vector(sharing.leaders.size(), unseen);
    std::vector<Piece> pieces;
};

/// Gives pages to groups in the order that triangles use them, so that a page holds whole triangles.
void place_mesh(const Mesh& mesh, std::uint32_t index, std::uint32_t first_id, const TriangleLabels& labels,
                Placing& placing) {
    auto& pages = placing.groups_of_page;
    const auto page = [&] { return static_cast<std::uint32_t>(pages.size() - 1); };
    const auto group = [&](std::uint32_t vertex) { return placing.sharing.group_of[first_id + vertex]; };
    const auto is_unplaced = [&](std::uint32_t vertex) { return placing.last_page_of_group[group(vertex)] != page(); };
    std::map<std::uint32_t, std::size_t> piece_of_label;
    for (std::size_t triangle = 0; triangle < mesh.geometry.indices.size() / 3; ++triangle) {
        const auto corners = std::span(mesh.geometry.indices).subspan(3 * triangle, 3);
        if (pages.empty() ||
            pages.back().size() + std::ranges::count_if(corners, is_unplaced) > placing.slots_per_page) {
            pages.emplace_back();
            piece_of_label.clear();
        }
        const std::uint32_t label = labels.empty() ? 0 : labels[index][triangle];
        const auto [piece, is_new] = piece_of_label.try_emplace(label, placing.pieces.size());
        if (is_new)
            placing.pieces.push_back({index, page(), label});
        for (const std::uint32_t vertex : corners) {
            if (is_unplaced(vertex)) {
                placing.last_page_of_group[group(vertex)] = page();
                pages.back().push_back(group(vertex));
            }
            placing.pieces[piece->second].corners.push_back(vertex);
        }
    }
}

/// All but the lookup. `rest` starts at the source mesh's first vertex.
BakedMesh gather(const Mesh& mesh, const Piece& piece, std::span<const RestVertex> rest, std::uint32_t uv_sets) {
    const Geometry& source = mesh.geometry;
    BakedMesh baked{.name = mesh.name, .material = mesh.material, .page = piece.page, .source = piece.mesh};
    Geometry& geometry = baked.geometry;
    const auto [lowest, highest] = std::ranges::minmax(piece.corners);
    std::vector<std::uint32_t> index_of_vertex(highest - lowest + 1, unseen);
    for (const std::uint32_t vertex : piece.corners) {
        std::uint32_t& index = index_of_vertex[vertex - lowest];
        if (index == unseen) {
            index = static_cast<std::uint32_t>(geometry.positions.size());
            baked.source_vertices.push_back(vertex);
            geometry.positions.push_back(rest[vertex].position);
            geometry.normals.emplace_back(rest[vertex].normal);
            geometry.tangents.push_back(rest[vertex].tangent);
        }
        geometry.indices.push_back(index);
    }
    for (const std::vector<glm::vec2>& set : source.uv_sets)
        geometry.uv_sets.push_back(pick(set, baked.source_vertices));
    geometry.uv_sets.resize(uv_sets, std::vector(geometry.positions.size(), glm::vec2(0)));
    for (const std::vector<glm::vec4>& set : source.colour_sets)
        geometry.colour_sets.push_back(pick(set, baked.source_vertices));

    // A mirroring node turns triangles inside out, and the baked mesh has no node to tell an engine so.
    for (std::size_t corner = 0; corner < geometry.indices.size(); corner += 3)
        if (geometry.tangents[geometry.indices[corner]].w * source.tangents[piece.corners[corner]].w < 0)
            std::swap(geometry.indices[corner + 1], geometry.indices[corner + 2]);
    return baked;
}

} // namespace

VertexIds first_vertices(const Scene& scene) {
    VertexIds firsts = {0};
    for (const Mesh& mesh : scene.meshes)
        firsts.push_back(firsts.back() + static_cast<std::uint32_t>(mesh.geometry.positions.size()));
    return firsts;
}

std::vector<std::size_t> page_sizes(const Scene& scene, const Sharing& sharing, std::size_t slots_per_page) {
    const VertexIds firsts = first_vertices(scene);
    Placing placing{sharing, slots_per_page};
    for (std::uint32_t index = 0; index < scene.meshes.size(); ++index)
        place_mesh(scene.meshes[index], index, firsts[index], {}, placing);
    std::vector<std::size_t> sizes;
    for (const std::vector<std::uint32_t>& groups : placing.groups_of_page)
        sizes.push_back(groups.size());
    return sizes;
}

Layout lay_out(const Scene& scene, const RestMesh& rest, const Sharing& sharing, const TriangleLabels& labels,
               std::size_t slots_per_page) {
    const VertexIds firsts = first_vertices(scene);
    Layout layout;
    Placing placing{sharing, slots_per_page};
    for (std::uint32_t index = 0; index < scene.meshes.size(); ++index) {
        const Mesh& mesh = scene.meshes[index];
        place_mesh(mesh, index, firsts[index], labels, placing);
        layout.lookup_uv_set = std::max(layout.lookup_uv_set, static_cast<std::uint32_t>(mesh.geometry.uv_sets.size()));
    }
    // In the groups' own order, neighbouring slots move alike.
    for (std::vector<std::uint32_t>& groups : placing.groups_of_page) {
        std::ranges::sort(groups);
        layout.pages.push_back(pick(sharing.leaders, groups));
    }

    layout.meshes.resize(placing.pieces.size());
    parallel_each(placing.pieces.size(), [&](std::size_t index) {
        const Piece& piece = placing.pieces[index];
        BakedMesh& mesh = layout.meshes[index];
        mesh = gather(scene.meshes[piece.mesh], piece, std::span(rest.vertices).subspan(firsts[piece.mesh]),
                      layout.lookup_uv_set);
        const std::vector<std::uint32_t>& groups = placing.groups_of_page[piece.page];
        std::vector<glm::vec2>& lookups = mesh.geometry.uv_sets.emplace_back();
        for (const std::uint32_t vertex : mesh.source_vertices) {
            const auto slot =
                std::ranges::lower_bound(groups, sharing.group_of[firsts[piece.mesh] + vertex]) - groups.begin();
            lookups.emplace_back(slot % lookup_base, slot / lookup_base);
        }
    });
    for (const Piece& piece : placing.pieces)
        layout.labels.push_back(piece.label);
    return layout;
}

} // namespace wingbeat
