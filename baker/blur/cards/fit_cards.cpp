#include "baker/blur/cards/fit_cards.h"

#include "baker/blur/cards/card_sheet.h"
#include "baker/gpu/compute.h"
#include "compare_cards.comp.h"
#include "correct_cards.comp.h"
#include "draw_cards.comp.h"
#include "formats/shader_parameters.h"

namespace wingbeat {
namespace {

constexpr std::size_t unknowns_per_texel = 64; ///< correct_cards.comp's directions, and the colour.

constexpr std::uint32_t start = 0, correct = 1, smooth_and_store = 2; ///< Its jobs.

/// The corners of draw_cards.comp.
std::vector<glm::vec4> list_corners(const CardSheet& sheet) {
    const Geometry& mesh = sheet.mesh;
    const auto width = static_cast<float>(sheet.width);
    std::vector<glm::vec4> corners;
    for (const std::uint32_t index : mesh.indices) {
        const glm::vec2 uv = mesh.uv_sets[0][index], rows = mesh.uv_sets[1][index];
        corners.emplace_back(mesh.positions[index], (0.5F + uv.x * (width - 1)) / width);
        corners.emplace_back(mesh.normals[index], rows.x + rows.y * uv.y);
    }
    return corners;
}

} // namespace

BlurCards fit_cards(const Job& job, const std::vector<CardShape>& shapes, const Views& views, std::size_t bytes,
                    int largest_side) {
    // Ordered subsets: each round sees some of the views. The first see few, since they fit all directions as one, so
    // that those which few views see start from a good guess.
    constexpr std::array<glm::uvec2, 8> rounds = {
        {{0, 0}, {0, 20}, {20, 40}, {40, 80}, {80, 160}, {0, 80}, {80, 160}, {0, 80}}};
    static_assert(view_count == 160);
    gpu::Device& device = job.device;
    const CardSheet sheet =
        lay_out_cards(shapes, bytes / 8 / (card_sheets.x * card_sheets.y), largest_side / card_sheets);
    BlurCards cards{.mesh = sheet.mesh,
                    .direction_scale = views.direction_scale,
                    .texture = {.width = card_sheets.x * sheet.width, .height = card_sheets.y * sheet.height}};

    constexpr std::size_t pixels = std::size_t{view_count} * view_side * view_side;
    const gpu::Buffer corners = gpu::upload(device, list_corners(sheet));
    const gpu::Buffer texels = gpu::upload(device, sheet.texels);
    const gpu::Buffer unknowns =
        gpu::filled_buffer(device, sizeof(glm::vec4) * unknowns_per_texel * sheet.texels.size());
    const gpu::Buffer halves = gpu::create_buffer(device, cards.texture.bytes());
    const gpu::Buffer front_texels = gpu::filled_buffer(device, 8 * pixels),
                      behind_texels = gpu::filled_buffer(device, 8 * pixels);
    const gpu::Texture front = create_view_texture(job), behind = create_view_texture(job);
    const gpu::Texture atlas = gpu::create_texture(device, {cards.texture.width, cards.texture.height});

    for (std::size_t round = 0; round < rounds.size(); ++round) {
        job.on_progress(static_cast<double>(round) / rounds.size());
        const std::uint32_t seen = rounds[round].y - rounds[round].x;
        const struct {
            CardsParameters cards;
            glm::uvec2 views;
            std::uint32_t texels;
            float stiffness;
        } parameters{cards_parameters(cards), rounds[round], static_cast<std::uint32_t>(sheet.texels.size()),
                     round <= 2 ? 100.0F : 0.2F};
        if (round > 0) {
            const gpu::Buffer sums = gpu::filled_buffer(device, 2 * sizeof(glm::uvec4) * seen * view_side * view_side);
            gpu::copy_to_texture(device, halves, atlas);
            gpu::dispatch(device, {shaders::draw_cards_comp}, {sheet.mesh.indices.size() / 3 * seen, 32}, parameters,
                          {gpu::Texels{views.camera_table}, gpu::Texels{corners}, atlas, sums});
            gpu::dispatch(
                device, {shaders::compare_cards_comp}, {seen * view_side * view_side, 8}, parameters,
                {views.masks, gpu::Texels{views.colours}, sums, front_texels, behind_texels, views.opacities});
            gpu::copy_to_texture(device, front_texels, front);
            gpu::copy_to_texture(device, behind_texels, behind);
        }
        for (const std::uint32_t step : {round == 0 ? start : correct, smooth_and_store})
            gpu::dispatch(device, {shaders::correct_cards_comp, step}, {sheet.texels.size(), 8 * seen + 256},
                          parameters,
                          {gpu::Texels{views.camera_table}, gpu::Texels{texels}, front, behind, unknowns, halves});
    }
    cards.texture.halves = gpu::download<std::uint16_t>(device, halves);
    return cards;
}

} // namespace wingbeat
