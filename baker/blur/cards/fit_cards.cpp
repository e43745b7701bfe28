#include "baker/blur/cards/fit_cards.h"

#include "baker/blur/cards/card_fragments.h"
#include "baker/gpu/compute.h"
#include "compare_cards.comp.h"
#include "correct_cards.comp.h"
#include "formats/eight_bit.h"
#include "formats/shader_parameters.h"

#include <utility>

namespace wingbeat {
namespace {

// As in correct_cards.comp.
constexpr std::size_t direction_fours = 9, paint_knots = 24, slants = 4;
enum class CardJob : std::uint32_t { start, correct, repaint, smooth_and_store };

} // namespace

BlurCards fit_cards(const Job& job, const std::vector<CardShape>& shapes, const Views& views, int repeats,
                    Allowance allowance) {
    // Ordered subsets: each round sees some of the views. The first see few, since they fit all directions as one, so
    // that those which few views see start from a good guess.
    const std::vector<glm::uvec2> rounds = {{0, 0},    {0, 10},    {10, 20}, {20, 40},  {40, 80},
                                            {80, 120}, {120, 160}, {0, 80},  {80, 160}, {0, 80}};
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
    CardFragments met = find_card_fragments(sheet, views.cameras);
    const gpu::Buffer fragments = gpu::upload(device, std::exchange(met.fragments, {}));
    const gpu::Buffer listed_pixels = gpu::upload(device, std::exchange(met.pixels, {}));
    const gpu::Buffer texels = gpu::upload(device, sheet.texels);
    const std::size_t depth_bytes = sizeof(glm::vec4) * direction_fours * sheet.texels.size();
    const gpu::Buffer depths = gpu::filled_buffer(device, depth_bytes),
                      rough_depths = gpu::filled_buffer(device, depth_bytes);
    const std::size_t knots = slants * paint_knots * sheet.height;
    const gpu::Buffer paints = gpu::upload(device, std::vector(knots, glm::vec4(0.3F)));
    const gpu::Buffer packed = gpu::filled_buffer(device, cards.texture.bytes());
    const gpu::Buffer corrections = gpu::filled_buffer(device, sizeof(glm::vec4) * pixels);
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
            std::uint32_t first_pixel;
            float opacity;
        } parameters{cards_parameters(cards),
                     rounds[round],
                     static_cast<std::uint32_t>(sheet.texels.size()),
                     round <= 2 ? 100.0F : 0.03F,
                     round == 0 ? met.starts.back() : met.starts[rounds[round].x],
                     views.opacity};
        // What no card covers never changes, and the round that starts the cards off takes that.
        const std::size_t end_pixel = round == 0 ? pixels : met.starts[rounds[round].y];
        gpu::copy_to_texture(device, packed, atlas);
        gpu::dispatch(device, {shaders::compare_cards_comp}, {end_pixel - parameters.first_pixel, 64}, parameters,
                      {gpu::Texels{views.camera_table}, gpu::Texels{listed_pixels}, gpu::Texels{fragments}, atlas,
                       views.masks, gpu::Texels{views.colours}, views.opacities, corrections});
        const gpu::Buffer tints = gpu::filled_buffer(device, sizeof(glm::uvec4) * knots);
        const auto run = [&](CardJob step, std::size_t threads, const gpu::Buffer& read, const gpu::Buffer& read_paints,
                             const gpu::Buffer& written) {
            gpu::dispatch(device, {shaders::correct_cards_comp, static_cast<std::uint32_t>(step)},
                          {threads, 12 * seen + 256}, parameters,
                          {gpu::Texels{views.camera_table}, gpu::Texels{texels}, gpu::Texels{corrections},
                           gpu::Texels{read}, gpu::Texels{read_paints}, written, tints, packed});
        };
        run(round == 0 ? CardJob::start : CardJob::correct, sheet.texels.size(), depths, paints, rough_depths);
        run(CardJob::repaint, knots, depths, depths, paints);
        run(CardJob::smooth_and_store, sheet.texels.size(), rough_depths, paints, depths);
    }
    set_bytes(cards.texture, gpu::download<std::uint8_t>(device, packed));
    return cards;
}

} // namespace wingbeat
