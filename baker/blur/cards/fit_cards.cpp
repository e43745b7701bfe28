#include "baker/blur/cards/fit_cards.h"

#include "baker/blur/cards/card_sheet.h"
#include "baker/gpu/compute.h"
#include "compare_cards.comp.h"
#include "correct_cards.comp.h"
#include "draw_cards.comp.h"
#include "formats/eight_bit.h"
#include "formats/shader_parameters.h"

namespace wingbeat {
namespace {

// As in correct_cards.comp.
constexpr std::size_t direction_count = 33, paint_knots = 24, slants = 4;
enum class CardJob : std::uint32_t { start, correct, repaint, smooth_and_store };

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

BlurCards fit_cards(const Job& job, const std::vector<CardShape>& shapes, const Views& views, int repeats,
                    Allowance allowance) {
    // Ordered subsets: each round sees some of the views. The first see few, since they fit all directions as one, so
    // that those which few views see start from a good guess.
    const std::vector<glm::uvec2> rounds = {{0, 0},  {0, 20},   {20, 40}, {40, 80},  {80, 160},
                                            {0, 80}, {80, 160}, {0, 80},  {80, 160}, {0, 80}};
    static_assert(view_count == 160);
    gpu::Device& device = job.device;
    const CardSheet sheet = lay_out_cards(shapes, allowance.bytes / 4 / (card_sheets.x * card_sheets.y),
                                          allowance.largest_side / card_sheets);
    // The length of the scale is for wb_cards_softness().
    BlurCards cards{
        .mesh = sheet.mesh,
        .direction_scale =
            glm::normalize(views.direction_scale) * (shapes.front().soft ? 0.5F : static_cast<float>(repeats)),
        .texture = {.file = "cards.png", .width = card_sheets.x * sheet.width, .height = card_sheets.y * sheet.height}};

    constexpr std::size_t pixels = std::size_t{view_count} * view_side * view_side;
    const gpu::Buffer corners = gpu::upload(device, list_corners(sheet));
    const gpu::Buffer texels = gpu::upload(device, sheet.texels);
    const gpu::Buffer unknowns = gpu::filled_buffer(device, sizeof(glm::vec4) * direction_count * sheet.texels.size());
    const std::size_t knots = slants * paint_knots * sheet.height;
    const gpu::Buffer paints = gpu::upload(device, std::vector(knots, glm::vec4(0.3F)));
    const gpu::Buffer packed = gpu::create_buffer(device, cards.texture.bytes());
    const gpu::Buffer front_texels = gpu::filled_buffer(device, 8 * pixels),
                      behind_texels = gpu::filled_buffer(device, 8 * pixels);
    const gpu::Texture front = create_view_texture(job), behind = create_view_texture(job);
    const gpu::Texture atlas =
        gpu::create_texture(device, {cards.texture.width, cards.texture.height, gpu::Format::unorm});

    for (std::size_t round = 0; round < rounds.size(); ++round) {
        job.on_progress(static_cast<double>(round) / rounds.size());
        const std::uint32_t seen = rounds[round].y - rounds[round].x;
        const struct {
            CardsParameters cards;
            glm::uvec2 views;
            std::uint32_t texels;
            float stiffness;
            glm::uvec2 layer_ends;
            float opacity;
        } parameters{cards_parameters(cards),
                     rounds[round],
                     static_cast<std::uint32_t>(sheet.texels.size()),
                     round <= 2 ? 100.0F : 0.2F,
                     {sheet.layer_ends[0], sheet.layer_ends[1]},
                     views.opacity};
        if (round > 0) {
            const gpu::Buffer sums = gpu::filled_buffer(device, 4 * sizeof(glm::uvec4) * seen * view_side * view_side);
            gpu::copy_to_texture(device, packed, atlas);
            gpu::dispatch(device, {shaders::draw_cards_comp}, {sheet.mesh.indices.size() / 3 * seen, 32}, parameters,
                          {gpu::Texels{views.camera_table}, gpu::Texels{corners}, atlas, sums});
            gpu::dispatch(
                device, {shaders::compare_cards_comp}, {seen * view_side * view_side, 8}, parameters,
                {views.masks, gpu::Texels{views.colours}, sums, front_texels, behind_texels, views.opacities});
            gpu::copy_to_texture(device, front_texels, front);
            gpu::copy_to_texture(device, behind_texels, behind);
        }
        const gpu::Buffer tints = gpu::filled_buffer(device, sizeof(glm::uvec4) * knots);
        for (const CardJob step :
             {round == 0 ? CardJob::start : CardJob::correct, CardJob::repaint, CardJob::smooth_and_store})
            gpu::dispatch(
                device, {shaders::correct_cards_comp, static_cast<std::uint32_t>(step)},
                {step == CardJob::repaint ? knots : sheet.texels.size(), 12 * seen + 256}, parameters,
                {gpu::Texels{views.camera_table}, gpu::Texels{texels}, front, behind, unknowns, paints, tints, packed});
    }
    set_bytes(cards.texture, gpu::download<std::uint8_t>(device, packed));
    return cards;
}

} // namespace wingbeat
