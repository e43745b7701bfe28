#include "baker/blur/blur.h"

#include "baker/blur/anchor.h"
#include "baker/blur/cards/fit_cards.h"
#include "baker/blur/surface/same_beat.h"
#include "baker/blur/volume/fit_volume.h"
#include "baker/sample/aside.h"
#include "base/error.h"
#include "base/units.h"

#include <fmt/format.h>

#include <deque>
#include <numeric>

namespace wingbeat {
namespace {

constexpr double volume_fraction = 0.5; ///< Of a part's bytes, when it has both tiers.

Box box_around(Box box, const std::vector<CardShape>& shapes) {
    for (const CardShape& shape : shapes)
        for (const CardPoint& point : shape.points)
            box.add(point.position);
    return box;
}

struct FittedBlur {
    const BeatMotion* motion = nullptr; ///< What the volume and the cards were fitted to.
    Rigid frame;                        ///< From their space to that of the motion's track.
    float voxel = 0;                    ///< The finest detail that they hold, in metres.
    std::size_t allowed = 0;            ///< Bytes.
    BlurVolume volume;
    BlurCards cards;
};

FittedBlur fit_blur(const Job& job, const Clip& clip, const Beat& beat, const BeatMotion& motion, Allowance allowance,
                    const BlurOptions& options) {
    const Job accumulating = job.at("Accumulating the blur of " + clip.name);
    const BeatSurface surface = prepare_surface(accumulating, clip, beat);
    constexpr float voxels_across = 64;
    FittedBlur blur{nullptr, inverse(motion.track.front()) * surface.track.front(),
                    surface.bounds.size().x / voxels_across, allowance.bytes};

    if (options.draft) {
        constexpr std::size_t draft_bytes = 128 << 10;
        blur.volume = unfitted_volume(
            accumulating, accumulate_density(accumulating, beat, surface,
                                             {std::min(allowance.bytes, draft_bytes), allowance.largest_side}, 1));
        blur.volume.handover = static_cast<float>(0.5 * beat.period / beat.repeats);
        return blur;
    }

    const double for_volume = options.tiers == BlurTiers::both ? volume_fraction : 1;
    std::optional<Density> density;
    if (options.tiers != BlurTiers::cards)
        density = accumulate_density(
            accumulating, beat, surface,
            {static_cast<std::size_t>(for_volume * static_cast<double>(allowance.bytes)), allowance.largest_side});
    std::vector<CardShape> shapes;
    if (options.tiers != BlurTiers::volume)
        shapes = beat.spins ? rotor_shapes(surface, beat.repeats, options.card_columns)
                            : wing_shapes(surface, options.card_columns);
    const Views views = photograph(accumulating, surface, box_around(density ? density->volume.box : Box(), shapes));

    const Job fitting = job.at("Fitting the blur of " + clip.name);
    gpu::Device& for_cards = density && !shapes.empty() ? helper_for(job) : job.device;
    const Views cards_views = copy_views(job.device, views, for_cards);
    const std::size_t volume_bytes = std::min(density ? density->volume.texture.bytes() : 0, allowance.bytes);
    Aside cards(fitting, for_cards, [&](const Job& aside) {
        return shapes.empty() ? BlurCards()
                              : fit_cards(aside, shapes, cards_views, beat.spins ? beat.repeats : 1,
                                          {allowance.bytes - volume_bytes, allowance.largest_side});
    });
    if (density)
        blur.volume = fit_volume(fitting, *density, views);
    blur.cards = cards.wait();
    return blur;
}

void name_files(FittedBlur& blur, const std::string& name) {
    if (is_baked(blur.volume))
        blur.volume.texture.file = "volume-" + name + ".png";
    if (is_baked(blur.cards)) {
        blur.cards.texture.file = "cards-" + name + ".png";
        blur.cards.mesh_file = "cards-" + name + ".glb";
    }
}

std::size_t bytes_of(const FittedBlur& blur) {
    return blur.volume.texture.bytes() + blur.cards.texture.bytes();
}

struct PlacedBlur {
    const FittedBlur* blur = nullptr;
    Rigid frame; ///< From its space to that of a beat's track.
};

/// One that was fitted to the same beat with about as many bytes, and takes no more than `most`.
PlacedBlur find_same(const std::deque<FittedBlur>& fitted, const BeatMotion& motion, std::size_t fair,
                     std::size_t most) {
    for (const FittedBlur& blur : fitted)
        if (blur.allowed >= fair / 5 * 4 && bytes_of(blur) <= most)
            if (const std::optional<Rigid> placement = match_beats(*blur.motion, motion, blur.voxel))
                return {&blur, *placement * blur.frame};
    return {};
}

BlurPart part_of(const Beat& beat, const std::vector<Rigid>& whole_track, const PlacedBlur& placed,
                 std::size_t most_columns) {
    std::vector<Rigid> track(std::min(whole_track.size(), most_columns));
    for (std::size_t i = 0; i < track.size(); ++i)
        track[i] =
            along_track(whole_track, static_cast<double>(i) / static_cast<double>(track.size() - 1)) * placed.frame;
    return {.name = beat.name,
            .spins = beat.spins,
            .period = static_cast<float>(beat.period),
            .repeats = beat.repeats,
            .speed = beat.speed,
            .sweep = beat.sweep,
            .anchor = encode_anchor(track),
            .volume = placed.blur->volume,
            .cards = placed.blur->cards};
}

/// A lurching body smudges the blur that is fitted to it, so the clip that others borrow from should be the calmest.
std::vector<std::size_t> calmest_first(const std::vector<std::vector<BeatMotion>>& motions) {
    std::vector<std::size_t> clips(motions.size());
    std::iota(clips.begin(), clips.end(), 0);
    // Rounded, so that equally calm clips keep their order on any device.
    std::ranges::stable_sort(clips, {}, [&](std::size_t clip) {
        return motions[clip].empty() ? 0 : std::lround(1000 * motions[clip].front().unsteadiness);
    });
    return clips;
}

} // namespace

std::vector<std::vector<BlurPart>> bake_blur(const Job& job, const std::vector<std::vector<Beat>>& beats,
                                             const BlurOptions& options, int largest_side) {
    std::vector<std::vector<BeatMotion>> motions(beats.size());
    for (std::size_t clip = 0; clip < beats.size(); ++clip)
        for (const Beat& beat : beats[clip])
            motions[clip].push_back(job.recall("trace", clip, std::tie(beat), [&] {
                return trace_beat(job.at("Comparing the beats"), job.scene.clips[clip], beat);
            }));

    std::deque<FittedBlur> fitted;
    std::vector<std::vector<BlurPart>> parts(beats.size());
    for (const std::size_t clip : calmest_first(motions)) {
        // A sixteenth is kept for the anchors however short they are, so that any clip can take another's blur.
        const std::size_t for_anchors = options.bytes / 16;
        std::size_t left = options.bytes - for_anchors;
        float sweeps_left = 0;
        for (const Beat& beat : beats[clip])
            sweeps_left += beat.sweep;
        for (std::size_t index = 0; index < beats[clip].size(); ++index) {
            const Beat& beat = beats[clip][index];
            const BeatMotion& motion = motions[clip][index];
            const std::string name = fmt::format("{}-{}", clip, index);
            // Larger parts get more, but each later one is left enough to be seen.
            const std::size_t later = beats[clip].size() - 1 - index, most = left - later * (options.bytes / 8);
            const std::size_t fair = std::min(
                most, static_cast<std::size_t>(static_cast<float>(left) * (later > 0 ? beat.sweep / sweeps_left : 1)));
            PlacedBlur placed = find_same(fitted, motion, fair, most);
            if (!placed.blur) {
                const Allowance allowance{std::max(fair, options.bytes / 8), largest_side};
                FittedBlur& blur = fitted.emplace_back(
                    job.recall("blur", clip, std::tuple(job.paint(), key_of(beat), allowance, options),
                               [&] { return fit_blur(job, job.scene.clips[clip], beat, motion, allowance, options); }));
                blur.motion = &motion;
                name_files(blur, name);
                placed = {&blur, blur.frame};
            }
            if (bytes_of(*placed.blur) > most)
                fail(Fault::limit,
                     "the blur of '{}' does not fit in --blur-bytes {}. Raise it, or give --blur-tiers volume.",
                     beat.name, format_bytes(options.bytes));
            left -= bytes_of(*placed.blur);
            sweeps_left -= beat.sweep;
            const std::size_t columns =
                std::min<std::size_t>(for_anchors / beats[clip].size() / anchor_column_bytes, largest_side);
            parts[clip].push_back(part_of(beat, motion.track, placed, columns));
            parts[clip].back().anchor.file = "anchor-" + name + ".exr";
        }
    }
    return parts;
}

} // namespace wingbeat
