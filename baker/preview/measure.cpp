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

double cycle_of(const BlurPart& part) {
    return part.period / static_cast<double>(part.repeats);
}

Pixels render_smear(Stage& stage, const Shot& shot, const Poser& poser) {
    const auto cycle = static_cast<float>(cycle_of(stage.bake.clips[0].blur[0]));
    std::vector<double> times(WB_MOST_COPIES);
    for (int copy = 0; copy < WB_MOST_COPIES; ++copy)
        times[copy] = shot.time + wb_smear_time(0, static_cast<float>(shot.shutter), cycle, copy, WB_MOST_COPIES, 0.5F);
    return render_instants(stage, shot, poser, times);
}

std::size_t reported_rung(Tier tier) {
    return tier == Tier::smear ? 0 : shutters.size() - 1;
}

Exposures expose(Shot shot, Tier tier, double cycle, const std::function<Pixels(const Shot&)>& draw) {
    Exposures exposures;
    shot.tier = tier;
    for (const double shutter : shutters) {
        shot.shutter = shutter * cycle;
        exposures.pictures.push_back(draw(shot));
    }
    shot.shutter = shutters[reported_rung(tier)] * cycle;
    shot.count_fragments = true;
    exposures.fragments = draw(shot);
    return exposures;
}

Ladder compare_with_reference(const TierPictures& pictures, Tier tier) {
    Ladder ladder;
    for (std::size_t shot = 0; shot < pictures.at(tier).size(); ++shot) {
        const Exposures &own = pictures.at(tier)[shot], &truth = pictures.at(Tier::reference)[shot];
        for (std::size_t rung = 0; rung < shutters.size(); ++rung)
            ladder[rung].compare(own.pictures[rung], truth.pictures[rung]);
        ladder[reported_rung(tier)].count(own.fragments, truth.pictures[reported_rung(tier)]);
    }
    return ladder;
}

} // namespace

std::size_t vertices_of(std::span<const BakedMesh> meshes, const BlurPart& part) {
    std::size_t vertices = 0;
    for (const std::uint32_t mesh : part.meshes)
        vertices += meshes[mesh].geometry.positions.size();
    return vertices;
}

std::vector<Shot> choose_measuring_shots(Stage& stage) {
    const BakedClip& clip = stage.bake.clips[0];
    const BlurPart& part = clip.blur[0];
    const double cycle = cycle_of(part);
    // A heavy mesh is measured from fewer sides.
    std::vector<Shot> shots(
        std::clamp<std::size_t>(5000 / (vertices_of(stage.bake.meshes, part) + 1), 2, directions.size()));
    for (std::size_t view = 0; view < shots.size(); ++view) {
        const double place = std::fmod(0.1 + 0.618034 * static_cast<double>(view), 1.0);
        const double time = clip.loop ? place * clip.duration : std::lerp(cycle / 2, clip.duration - cycle / 2, place);
        shots[view] = {.time = time,
                       .camera = frame_points(play_box(stage, clip, part, time), directions[view]),
                       .size = picture_size,
                       .samples = 1,
                       .only_part = 0};
    }
    return shots;
}

TierPictures draw_posed_tiers(Stage& stage, std::span<const Shot> shots, const Poser& poser,
                              const std::function<void(double)>& on_progress) {
    const double cycle = cycle_of(stage.bake.clips[0].blur[0]);
    TierPictures pictures;
    for (Shot shot : shots) {
        on_progress(static_cast<double>(pictures[Tier::smear].size()) / static_cast<double>(shots.size()));
        pictures[Tier::smear].push_back(
            expose(shot, Tier::smear, cycle, [&](const Shot& one) { return render_smear(stage, one, poser); }));
        std::vector<Pixels>& truths = pictures[Tier::reference].emplace_back().pictures;
        for (const double shutter : shutters) {
            shot.shutter = shutter * cycle;
            truths.push_back(widen_reference(stage, shot, poser, truths.empty() ? Pixels() : truths.back(),
                                             std::max(static_cast<int>(32 * shutter), 8)));
        }
    }
    return pictures;
}

TierPictures draw_baked_tiers(Stage& stage, std::span<const Shot> shots) {
    const BlurPart& part = stage.bake.clips[0].blur[0];
    TierPictures pictures;
    for (const Tier tier : {Tier::volume, Tier::cards})
        if (tier == Tier::volume ? is_baked(part.volume) : is_baked(part.cards))
            for (const Shot& shot : shots)
                pictures[tier].push_back(
                    expose(shot, tier, cycle_of(part), [&](const Shot& one) { return render(stage, one); }));
    return pictures;
}

PartReport report_tiers(const BlurPart& part, const TierPictures& pictures, std::size_t vertices) {
    const double cycle = cycle_of(part);
    const Ladder smear = compare_with_reference(pictures, Tier::smear);
    PartReport result;
    const auto add = [&](const char* name, Tier tier, std::size_t drawn, int fetches, std::size_t bytes) {
        const Ladder ladder = compare_with_reference(pictures, tier);
        const Difference& difference = ladder[reported_rung(tier)];
        result.tiers.push_back({name, static_cast<float>(shutters[reported_rung(tier)] * cycle),
                                static_cast<float>(difference.error()), static_cast<float>(difference.colour_error()),
                                static_cast<float>(difference.fragments / difference.covered), drawn, fetches, bytes});
        return static_cast<float>(cycle * handover(smear, ladder));
    };
    add("smear", Tier::smear, WB_MOST_COPIES * vertices, 0, 0);
    if (is_baked(part.volume))
        result.volume_handover = add("volume", Tier::volume, 8, volume_fetches, part.volume.texture.bytes());
    if (is_baked(part.cards))
        result.cards_handover = add("cards", Tier::cards, part.cards.mesh.positions.size(),
                                    card_fetches(part.cards.texture.width, part.spins), part.cards.texture.bytes());
    return result;
}

} // namespace wingbeat
