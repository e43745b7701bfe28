#include "baker/preview/measure.h"

#include "baker/preview/playback.h"
#include "formats/blur_layout.h"

#define WB_CPP
#include "runtime_shaders/wingbeat_tiers.h"

#include <array>

namespace wingbeat {
namespace {

constexpr int picture_size = 80;

/// In cycles. The smear is reported at the first, and the other tiers at the last.
constexpr std::array shutters = {0.125, 0.25, 0.5, 1.0};

constexpr std::array<glm::vec3, 3> directions = {
    {{0.55F, 0.77F, 0.32F}, {-0.83F, 0.21F, 0.52F}, {0.14F, -0.47F, -0.87F}}};

struct Difference {
    double alpha_wrong = 0, alpha_total = 1e-9;
    double colour_wrong = 0, colour_total = 1e-9;
    double fragments = 0, covered = 1e-9;

    void compare(const Pixels& pixels, const Pixels& truth) {
        for (std::size_t i = 0; i < truth.size(); ++i) {
            const glm::vec4 wrong = glm::abs(pixels[i] - truth[i]);
            alpha_wrong += wrong.a;
            alpha_total += truth[i].a;
            colour_wrong += wrong.r + wrong.g + wrong.b;
            colour_total += truth[i].r + truth[i].g + truth[i].b;
        }
    }

    /// Over the pixels that the reference covers.
    void count(const Pixels& counts, const Pixels& truth) {
        for (std::size_t i = 0; i < truth.size(); ++i)
            if (truth[i].a > 0) {
                fragments += counts[i].r;
                covered += 1;
            }
    }

    double error() const { return alpha_wrong / alpha_total; }

    /// A black part has no colour to be a fraction of, so it counts as a very dark grey one.
    double colour_error() const { return colour_wrong / std::max(colour_total, 0.01 * alpha_total); }
};

using Ladder = std::array<Difference, shutters.size()>;

/// Where a tier's error falls below the smear's for good, in cycles. The crossfade ends a little beyond.
double handover(const Ladder& smear, const Ladder& tier) {
    const auto excess = [&](std::size_t i) { return tier[i].error() - smear[i].error(); };
    std::size_t better = shutters.size();
    while (better > 0 && excess(better - 1) <= 0)
        --better;
    if (better == shutters.size())
        return shutters.back();
    const double crossing =
        better == 0 ? shutters[0]
                    : shutters[better - 1] * std::exp2(excess(better - 1) / (excess(better - 1) - excess(better)));
    return std::min(1.3 * crossing, shutters.back());
}

/// The reference for a shot, given that for the middle half of its shutter, or nothing.
Pixels widen_reference(Stage& stage, const Shot& shot, const Poser& poser, const Pixels& middle, int steps_per_side) {
    const double side = shot.shutter / (middle.empty() ? 2 : 4);
    std::vector<double> times;
    for (const double start : {shot.time - shot.shutter / 2, shot.time + shot.shutter / 2 - side})
        for (int step = 0; step < steps_per_side; ++step)
            times.push_back(start + side * (step + 0.5) / steps_per_side);
    Pixels sides = render_instants(stage, shot, poser, times);
    for (std::size_t i = 0; i < middle.size(); ++i)
        sides[i] = 0.5F * (middle[i] + sides[i]);
    return sides;
}

Pixels render_tier(Stage& stage, const Shot& shot, const Poser& poser, double cycle) {
    if (shot.tier != Tier::smear)
        return render(stage, shot);
    std::vector<double> times(WB_MOST_COPIES);
    for (int copy = 0; copy < WB_MOST_COPIES; ++copy)
        times[copy] = shot.time + wb_smear_time(0, static_cast<float>(shot.shutter), static_cast<float>(cycle), copy,
                                                WB_MOST_COPIES, 0.5F);
    return render_instants(stage, shot, poser, times);
}

} // namespace

std::size_t vertices_of(const Bake& bake, const BlurPart& part) {
    std::size_t vertices = 0;
    for (const std::uint32_t mesh : part.meshes)
        vertices += bake.meshes[mesh].geometry.positions.size();
    return vertices;
}

PartReport measure_part(Stage& stage, const Poser& poser, std::size_t vertices,
                        const std::function<void(double)>& on_progress) {
    const BakedClip& clip = stage.bake.clips[0];
    const BlurPart& part = clip.blur[0];
    const double cycle = part.period / static_cast<double>(part.repeats);
    // A heavy mesh is measured from fewer sides.
    const std::size_t views = std::clamp<std::size_t>(5000 / (vertices_of(stage.bake, part) + 1), 2, directions.size());

    std::map<Tier, Ladder> ladders;
    for (std::size_t view = 0; view < views; ++view) {
        on_progress(static_cast<double>(view) / static_cast<double>(views));
        const double place = std::fmod(0.1 + 0.618034 * static_cast<double>(view), 1.0);
        const double time = clip.loop ? place * clip.duration : std::lerp(cycle / 2, clip.duration - cycle / 2, place);
        Shot shot{.time = time,
                  .camera = frame_points(play_box(stage, clip, part, time), directions[view]),
                  .size = picture_size,
                  .samples = 1,
                  .only_part = 0};
        Pixels truth;
        for (std::size_t rung = 0; rung < shutters.size(); ++rung) {
            shot.shutter = shutters[rung] * cycle;
            shot.count_fragments = false;
            truth = widen_reference(stage, shot, poser, truth, std::max(static_cast<int>(32 * shutters[rung]), 8));
            for (const Tier tier : {Tier::smear, Tier::volume, Tier::cards}) {
                if ((tier == Tier::volume && !is_baked(part.volume)) || (tier == Tier::cards && !is_baked(part.cards)))
                    continue;
                shot.tier = tier;
                shot.count_fragments = false;
                ladders[tier][rung].compare(render_tier(stage, shot, poser, cycle), truth);
                shot.count_fragments = true;
                if (rung == (tier == Tier::smear ? 0 : shutters.size() - 1))
                    ladders[tier][rung].count(render_tier(stage, shot, poser, cycle), truth);
            }
        }
    }

    const auto report = [&](const char* name, Tier tier, std::size_t rung, std::size_t drawn, int fetches,
                            std::size_t bytes) {
        const Difference& difference = ladders[tier][rung];
        return TierReport{name,
                          static_cast<float>(shutters[rung] * cycle),
                          static_cast<float>(difference.error()),
                          static_cast<float>(difference.colour_error()),
                          static_cast<float>(difference.fragments / difference.covered),
                          drawn,
                          fetches,
                          bytes};
    };
    const std::size_t whole = shutters.size() - 1;
    PartReport result{{report("smear", Tier::smear, 0, WB_MOST_COPIES * vertices, 0, 0)}};
    if (is_baked(part.volume)) {
        result.tiers.push_back(report("volume", Tier::volume, whole, 8, volume_fetches, part.volume.texture.bytes()));
        result.volume_handover = static_cast<float>(cycle * handover(ladders[Tier::smear], ladders[Tier::volume]));
    }
    if (is_baked(part.cards)) {
        result.tiers.push_back(report("cards", Tier::cards, whole, part.cards.mesh.positions.size(),
                                      card_fetches(part.cards.texture.width, part.spins), part.cards.texture.bytes()));
        result.cards_handover = static_cast<float>(cycle * handover(ladders[Tier::smear], ladders[Tier::cards]));
    }
    return result;
}

} // namespace wingbeat
