#include "baker/foliage/foliage.h"

#include "baker/foliage/bounds.h"
#include "baker/foliage/colours.h"
#include "baker/foliage/hierarchy.h"
#include "baker/foliage/painted.h"
#include "baker/foliage/pivots.h"
#include "baker/foliage/response.h"
#include "baker/vat/encode/layout.h"
#include "base/error.h"
#include "formats/codes.h"
#include "formats/shader_parameters.h"

namespace wingbeat {
namespace {

/// Vertices with the same codes share a slot.
Sharing share_codes(const Plant& plant) {
    std::vector<std::pair<std::array<int, 3>, std::uint32_t>> sorted;
    for (std::uint32_t vertex = 0; vertex < plant.masks.size(); ++vertex) {
        const glm::ivec4 codes = slot_codes(plant, vertex);
        sorted.push_back({{codes.x, codes.y, codes.z}, vertex});
    }
    std::ranges::sort(sorted);
    Sharing sharing{.group_of = std::vector<std::uint32_t>(sorted.size())};
    for (std::size_t i = 0; i < sorted.size(); ++i) {
        if (i == 0 || sorted[i].first != sorted[i - 1].first)
            sharing.leaders.push_back(sorted[i].second);
        sharing.group_of[sorted[i].second] = static_cast<std::uint32_t>(sharing.leaders.size() - 1);
    }
    return sharing;
}

/// Every page ends with all of the elements.
std::size_t slots_per_page(std::size_t element_texels, int largest_side) {
    const std::size_t side = std::bit_floor(static_cast<unsigned>(largest_side));
    if (side * side < 2 * element_texels + 3)
        fail(Fault::limit,
             "the hierarchy does not fit a texture of {} texels a side. Raise --max-texture-size, or give --form "
             "colours.",
             side);
    return std::min({side * side, most_page_texels, std::size_t{2048} * lookup_base}) - element_texels;
}

/// The wind's colours come first, since that is the set that engines import.
void add_colours(std::span<const glm::vec4> colours, Scene& scene) {
    for (Mesh& mesh : scene.meshes) {
        const std::span own = colours.first(mesh.geometry.positions.size());
        mesh.geometry.colour_sets.emplace(mesh.geometry.colour_sets.begin(), own.begin(), own.end());
        colours = colours.subspan(own.size());
    }
}

Plant in_baked_order(const Plant& plant, const Scene& scene, const std::vector<BakedMesh>& meshes) {
    const VertexIds firsts = first_vertices(scene);
    VertexIds ids;
    for (const BakedMesh& mesh : meshes)
        for (const std::uint32_t vertex : mesh.source_vertices)
            ids.push_back(firsts[mesh.source] + vertex);
    return {plant.elements, pick(plant.element_of, ids), pick(plant.masks, ids), pick(plant.phases, ids)};
}

} // namespace

Foliage bake_foliage(gpu::Device& device, Scene scene, const WindOptions& options, int largest_side,
                     const std::function<void(double fraction)>& on_progress) {
    const RestMesh rest = pose_mesh({device, scene}, joint_pose(scene, scene.rest));
    std::vector<glm::vec3> positions;
    Box still;
    for (const RestVertex& vertex : rest.vertices)
        still.add(positions.emplace_back(vertex.position));
    Plant plant = find_hierarchy(scene, positions, on_progress);
    apply_painted(scene, options, plant);
    Wind wind = choose_response(plant.elements, options);

    const bool pivots = options.form == WindForm::pivots;
    BakedClip clip{.name = "wind", .error = {.diagonal = still.diagonal()}};
    Sharing sharing{.group_of = std::vector<std::uint32_t>(positions.size()), .leaders = {0}};
    std::vector<std::uint16_t> elements;
    if (pivots) {
        sharing = share_codes(plant);
        elements = encode_elements(plant.elements, wind);
        clip.bounds = pivot_bounds(plant, positions, wind);
        clip.fetches = 1 + 2 * (wind.depth + 1);
    } else {
        const std::vector<glm::vec4> colours = encode_colours(plant, positions, wind);
        add_colours(colours, scene);
        clip.bounds = colour_bounds(colours, positions, wind);
    }
    wind.bounds_scale = bounds_scale(still, clip.bounds);

    Layout layout = lay_out(scene, rest, sharing, {},
                            slots_per_page(elements.size() / 4, std::min(largest_side, device.limits.texture_size)));
    wind.form = options.form;
    Bake bake{.lookup_uv_set = layout.lookup_uv_set,
              .meshes = std::move(layout.meshes),
              .materials = std::move(scene.materials),
              .pictures = std::move(scene.pictures),
              .wind = wind};
    for (const VertexIds& leaders : layout.pages) {
        std::vector<std::uint16_t> halves;
        for (const std::uint32_t vertex : leaders)
            append_codes(halves, pivots ? slot_codes(plant, vertex) : glm::ivec4(0));
        halves.insert(halves.end(), elements.begin(), elements.end());
        const int width = width_for(halves.size() / 4);
        bake.pages.push_back(
            {static_cast<std::uint32_t>(leaders.size()),
             fold_texels(fmt::format("animation-{}.exr", bake.pages.size()), std::move(halves), width)});
        clip.storage.emplace_back();
    }
    bake.clips = {clip};
    plant = in_baked_order(plant, scene, bake.meshes);
    return {std::move(bake), std::move(plant), std::move(scene.warnings)};
}

} // namespace wingbeat
