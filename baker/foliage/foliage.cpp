#include "baker/foliage/foliage.h"

#include "baker/foliage/advice.h"
#include "baker/foliage/bounds.h"
#include "baker/foliage/colours.h"
#include "baker/foliage/find_plant.h"
#include "baker/foliage/fit_rig.h"
#include "baker/foliage/listing.h"
#include "baker/foliage/pivots.h"
#include "baker/foliage/still.h"
#include "baker/vat/encode/layout.h"
#include "base/error.h"
#include "formats/codes.h"
#include "formats/shader_parameters.h"

namespace wingbeat {
namespace {

/// Vertices with the same codes share a slot.
Sharing share_codes(const PlantRig& rig) {
    std::vector<std::pair<std::array<int, 4>, std::uint32_t>> sorted;
    for (std::uint32_t vertex = 0; vertex < rig.positions.size(); ++vertex) {
        const glm::ivec4 codes = slot_codes(rig, vertex);
        sorted.push_back({{codes.x, codes.y, codes.z, codes.w}, vertex});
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
    if (side * side < 2 * element_texels + 6)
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
    return {plant.elements, pick(plant.element_of, ids), pick(plant.masks, ids), pick(plant.phases, ids),
            pick(plant.still, ids)};
}

/// `elements` are the texels that every page ends with.
void add_pages(const Layout& layout, const std::function<glm::ivec4(std::uint32_t vertex)>& codes_of,
               const std::vector<std::uint16_t>& elements, bool lean_slots, Bake& bake) {
    for (const VertexIds& leaders : layout.pages) {
        std::vector<std::uint16_t> halves;
        for (const std::uint32_t vertex : leaders)
            append_codes(halves, codes_of(vertex));
        for (std::size_t slot = 0; lean_slots && slot < leaders.size(); ++slot)
            append_codes(halves, without_turns(codes_of(leaders[slot])));
        const std::uint32_t slots = next_texel(halves);
        halves.insert(halves.end(), elements.begin(), elements.end());
        const int width = width_for(halves.size() / 4);
        bake.pages.push_back(
            {slots, fold_texels(fmt::format("animation-{}.exr", bake.pages.size()), std::move(halves), width)});
        bake.clips[0].storage.emplace_back();
    }
}

} // namespace

Foliage bake_foliage(gpu::Device& device, Scene scene, const WindOptions& options, const FoliageGoals& goals,
                     const std::function<void(double fraction)>& on_progress) {
    const RestMesh rest = pose_mesh({device, scene}, joint_pose(scene, scene.rest));
    std::vector<glm::vec3> positions;
    Box still;
    for (const RestVertex& vertex : rest.vertices)
        still.add(positions.emplace_back(vertex.position));
    const FoundPlant found = find_plant(scene, positions, options, on_progress);
    const PlantSurvey& survey = found.survey;
    // Vertices that are one point must get the same masks, though a seam's may lie a little apart.
    const std::vector<glm::vec3> points = pick(survey.model.points, survey.model.point_of);
    const float floor = still_height(still, options);
    PlantRig rig{found.plant, points, find_stands(survey, found.plant, options.kind, floor)};
    const bool hangs_clear = options.kind == PlantKind::hanging && options.still_below.value == 0;
    rig.ground = hangs_clear ? still.min.y - still.diagonal() : std::max(floor, still.min.y + 0.003F * still.size().y);
    Wind wind = fit_rig(survey, rig, options);

    Foliage foliage{.listing = list_hierarchy(found.plant), .warnings = std::move(scene.warnings)};
    Wind strongest = wind;
    strongest.bend *= wind.strongest;
    std::ranges::move(plant_warnings(scene, goals.name, survey, rig, strongest, options.kind),
                      std::back_inserter(foliage.warnings));
    if (std::string held = describe_still(scene, survey, found.plant); !held.empty())
        foliage.notes.push_back(std::move(held));

    const bool pivots = options.form == WindForm::pivots;
    BakedClip clip{.name = "wind", .error = {.diagonal = still.diagonal()}};
    Sharing sharing{.group_of = std::vector<std::uint32_t>(positions.size()), .leaders = {0}};
    std::vector<std::uint16_t> elements;
    if (pivots) {
        sharing = share_codes(rig);
        elements = encode_elements(rig, wind);
        clip.bounds = pivot_bounds(rig, wind);
        for (const std::uint32_t vertex : sharing.leaders)
            clip.fetches = std::max(clip.fetches, 2 + rig.vertex(vertex).count);
    } else {
        const std::vector<glm::vec4> colours = encode_colours(rig, wind);
        add_colours(colours, scene);
        clip.bounds = colour_bounds(colours, positions, wind);
    }
    clip.bounds.add(still);
    wind.bounds_scale = bounds_scale(still, clip.bounds);
    wind.form = options.form;

    const std::size_t slots =
        slots_per_page(elements.size() / 4, std::min(goals.largest_side, device.limits.texture_size));
    Layout layout = lay_out(scene, rest, sharing, {}, goals.lean_slots ? slots / 2 : slots);
    foliage.bake = {.lookup_uv_set = layout.lookup_uv_set,
                    .meshes = std::move(layout.meshes),
                    .materials = std::move(scene.materials),
                    .pictures = std::move(scene.pictures),
                    .clips = {clip},
                    .wind = wind};
    add_pages(
        layout, [&](std::uint32_t vertex) { return pivots ? slot_codes(rig, vertex) : glm::ivec4(0); }, elements,
        goals.lean_slots, foliage.bake);
    foliage.plant = in_baked_order(found.plant, scene, foliage.bake.meshes);
    foliage.unpruned = in_baked_order(found.unpruned, scene, foliage.bake.meshes);
    return foliage;
}

} // namespace wingbeat
