#include "baker/vat/layout.h"

#include "baker/sample/sample.h"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <map>
#include <utility>

namespace wingbeat {
namespace {

constexpr std::uint32_t none = UINT32_MAX;

/// A baked mesh before its vertices are gathered.
struct Piece {
    std::uint32_t mesh = 0;
    std::uint32_t page = 0;
    std::uint32_t label = 0;
    std::vector<std::uint32_t> corner_slots;
};

/// Gives slots to vertices in the order that triangles use them, so that a page holds whole triangles.
void place_mesh(const Mesh& mesh, std::uint32_t index, const std::vector<std::uint32_t>& labels,
                std::size_t slots_per_page, Layout& layout, std::vector<Piece>& pieces) {
    std::vector<std::uint32_t> slots(mesh.geometry.positions.size(), none);
    std::map<std::uint32_t, std::size_t> piece_of_label;
    for (std::size_t triangle = 0; triangle < labels.size(); ++triangle) {
        const auto corners = std::span(mesh.geometry.indices).subspan(3 * triangle, 3);
        const auto unplaced =
            std::count_if(corners.begin(), corners.end(), [&](std::uint32_t vertex) { return slots[vertex] == none; });
        if (layout.pages.empty() || layout.pages.back().size() + unplaced > slots_per_page) {
            layout.pages.emplace_back();
            std::fill(slots.begin(), slots.end(), none);
            piece_of_label.clear();
        }
        const auto [piece, is_new] = piece_of_label.try_emplace(labels[triangle], pieces.size());
        if (is_new)
            pieces.push_back({index, static_cast<std::uint32_t>(layout.pages.size() - 1), labels[triangle]});
        for (const std::uint32_t vertex : corners) {
            if (slots[vertex] == none) {
                slots[vertex] = static_cast<std::uint32_t>(layout.pages.back().size());
                layout.pages.back().push_back({index, vertex});
            }
            pieces[piece->second].corner_slots.push_back(slots[vertex]);
        }
    }
}

Geometry gather(const Geometry& source, const Piece& piece, const Layout& layout, const HostSamples& rest) {
    const std::vector<SourceVertex>& page = layout.pages[piece.page];
    Geometry geometry;
    geometry.uv_sets.resize(layout.lookup_uv_set + 1);
    geometry.colour_sets.resize(source.colour_sets.size());
    const auto [lowest, highest] = std::minmax_element(piece.corner_slots.begin(), piece.corner_slots.end());
    std::vector<std::uint32_t> index_of_slot(*highest - *lowest + 1, none);
    for (const std::uint32_t slot : piece.corner_slots) {
        std::uint32_t& index = index_of_slot[slot - *lowest];
        if (index == none) {
            index = static_cast<std::uint32_t>(geometry.positions.size());
            const std::uint32_t vertex = page[slot].vertex;
            const glm::vec4 frame = rest.tangent_frames[slot];
            const glm::mat3 axes = glm::mat3_cast(glm::quat(frame.w, frame.x, frame.y, frame.z));
            geometry.positions.push_back(rest.at(0, slot));
            geometry.normals.push_back(glm::normalize(axes[2]));
            geometry.tangents.emplace_back(glm::normalize(axes[0]), frame.w < 0 ? -1 : 1);
            for (std::size_t set = 0; set < layout.lookup_uv_set; ++set)
                geometry.uv_sets[set].push_back(set < source.uv_sets.size() ? source.uv_sets[set][vertex]
                                                                            : glm::vec2(0));
            geometry.uv_sets.back().emplace_back(slot % lookup_base, slot / lookup_base);
            for (std::size_t set = 0; set < source.colour_sets.size(); ++set)
                geometry.colour_sets[set].push_back(source.colour_sets[set][vertex]);
        }
        geometry.indices.push_back(index);
    }

    // A mirroring node turns triangles inside out, and the baked mesh has no node to tell an engine so.
    for (std::size_t corner = 0; corner < geometry.indices.size(); corner += 3)
        if (geometry.tangents[geometry.indices[corner]].w * source.tangents[page[piece.corner_slots[corner]].vertex].w <
            0)
            std::swap(geometry.indices[corner + 1], geometry.indices[corner + 2]);
    return geometry;
}

} // namespace

Layout lay_out(const Job& job, const TriangleLabels& labels, std::size_t slots_per_page) {
    const Scene& scene = job.scene;
    Layout layout;
    std::vector<Piece> pieces;
    for (std::uint32_t index = 0; index < scene.meshes.size(); ++index) {
        const Mesh& mesh = scene.meshes[index];
        place_mesh(mesh, index, labels[index], slots_per_page, layout, pieces);
        layout.lookup_uv_set = std::max(layout.lookup_uv_set, static_cast<std::uint32_t>(mesh.geometry.uv_sets.size()));
    }

    HostSamples rest;
    std::uint32_t sampled_page = none;
    for (const Piece& piece : pieces) {
        if (std::exchange(sampled_page, piece.page) != piece.page)
            rest = sample_to_host(
                job, layout.pages[piece.page], 1, [&](std::size_t) { return scene.rest; },
                Channels::with_tangent_frames);
        const Mesh& mesh = scene.meshes[piece.mesh];
        layout.meshes.push_back({mesh.name, mesh.material, piece.page, gather(mesh.geometry, piece, layout, rest)});
        layout.labels.push_back(piece.label);
    }
    return layout;
}

} // namespace wingbeat
