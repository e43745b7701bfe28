#include "baker/blur/blur.h"

#include "baker/blur/cards/fit_cards.h"
#include "baker/blur/surface/same_beat.h"
#include "baker/blur/volume/fit_volume.h"
#include "formats/halves.h"

#include <fmt/format.h>

#include <deque>
#include <numeric>

namespace wingbeat {
namespace {

constexpr std::size_t tier_bytes_per_clip = (4 << 20) - (256 << 10); ///< The rest is for the anchors.
constexpr int steps_per_pixel = 32;
constexpr int least_steps = 6; ///< Of one part.

/// Rows of position, 1024 times what rounding left of the position, and rotation.
DataTexture encode_anchor(const std::vector<Rigid>& track) {
    const std::size_t width = track.size();
    DataTexture texture{{}, static_cast<int>(width), 3, std::vector<std::uint16_t>(12 * width)};
    for (std::size_t i = 0; i < width; ++i) {
        const glm::vec4 position(glm::clamp(track[i].position, -65000.0, 65000.0), 0);
        const glm::dquat& rotation = track[i].rotation;
        write_halves(texture, i, position);
        write_halves(texture, width + i, 1024.0F * (position - read_halves(texture, i)));
        write_halves(texture, 2 * width + i, {rotation.x, rotation.y, rotation.z, rotation.w});
    }
    return texture;
}

Box box_around(Box box, const std::vector<CardShape>& shapes) {
    for (const CardShape& shape : shapes)
        for (const CardPoint& point : shape.points)
            box.add(point.position);
    return box;
}

/// A volume and cards, and the beat that they were fitted to.
struct FittedBlur {
    const BeatMotion& motion;
    Rigid frame; ///< From their space to that of the motion's track.
    BlurVolume volume;
    BlurCards cards;
};

/// `name` ends the names of its files.
FittedBlur fit_blur(const Job& job, const Clip& clip, const Beat& beat, const BeatMotion& motion, int steps,
                    const BlurOptions& options, const std::string& name) {
    const Allowance allowance{tier_bytes_per_clip * steps / steps_per_pixel, steps, options.largest_side};
    const Job accumulating = job.at("Accumulating the blur of " + clip.name);
    accumulating.on_progress(0);
    const BeatSurface surface = prepare_surface(accumulating, clip, beat);
    const Density density = accumulate_density(accumulating, beat, surface, allowance);
    const std::vector<CardShape> shapes = beat.spins ? rotor_shapes(surface, beat.repeats, options.card_columns)
                                                     : wing_shapes(surface, options.card_columns);
    const Views views = photograph(accumulating, surface, box_around(density.volume.box, shapes));
    const Job fitting = job.at("Fitting the blur of " + clip.name);
    FittedBlur blur{motion, inverse(motion.track.front()) * surface.track.front(), fit_volume(fitting, density, views),
                    fit_cards(fitting, shapes, views, allowance.bytes, options.largest_side)};
    blur.volume.texture.file = "volume-" + name + ".exr";
    blur.cards.texture.file = "cards-" + name + ".exr";
    blur.cards.mesh_file = "cards-" + name + ".glb";
    return blur;
}

/// Larger parts get more of the budgets, but none gets too few steps to march.
int fair_steps(const std::vector<Beat>& beats, const Beat& beat) {
    float total_sweep = 0;
    for (const Beat& each : beats)
        total_sweep += each.sweep;
    const auto spare_steps = static_cast<float>(steps_per_pixel - least_steps * static_cast<int>(beats.size()));
    return least_steps + static_cast<int>(spare_steps * (beat.sweep / total_sweep));
}

struct PlacedBlur {
    const FittedBlur* blur = nullptr;
    Rigid frame; ///< From its space to that of a beat's track.
};

/// One that was fitted to the same beat, with `fewest` to `most` steps.
PlacedBlur find_same(const std::deque<FittedBlur>& fitted, const BeatMotion& motion, int fewest, int most) {
    for (const FittedBlur& blur : fitted) {
        if (blur.volume.steps < fewest || blur.volume.steps > most)
            continue;
        const glm::vec3 voxel = blur.volume.box.size() / glm::vec3(blur.volume.voxels);
        if (const std::optional<Rigid> placement =
                match_beats(blur.motion, motion, std::max({voxel.x, voxel.y, voxel.z})))
            return {&blur, *placement * blur.frame};
    }
    return {};
}

BlurPart part_of(const Beat& beat, const std::vector<Rigid>& whole_track, const PlacedBlur& placed,
                 std::size_t largest_side) {
    std::vector<Rigid> track = whole_track;
    if (track.size() > largest_side) {
        track.resize(largest_side);
        for (std::size_t i = 0; i < largest_side; ++i)
            track[i] = along_track(whole_track, static_cast<double>(i) / static_cast<double>(largest_side - 1));
    }
    for (Rigid& frame : track)
        frame = frame * placed.frame;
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
                                             const BlurOptions& options) {
    std::vector<std::vector<BeatMotion>> motions(beats.size());
    for (std::size_t clip = 0; clip < beats.size(); ++clip)
        for (const Beat& beat : beats[clip])
            motions[clip].push_back(trace_beat(job.at("Comparing the beats"), job.scene.clips[clip], beat));

    std::deque<FittedBlur> fitted;
    std::vector<std::vector<BlurPart>> parts(beats.size());
    for (const std::size_t clip : calmest_first(motions)) {
        int spare_steps = steps_per_pixel - least_steps * static_cast<int>(beats[clip].size());
        for (std::size_t index = 0; index < beats[clip].size(); ++index) {
            const Beat& beat = beats[clip][index];
            const BeatMotion& motion = motions[clip][index];
            const std::string name = fmt::format("{}-{}", clip, index);
            // The same parts' shares differ a little from clip to clip.
            constexpr int leeway = 2;
            const int fair = fair_steps(beats[clip], beat), most = least_steps + spare_steps;
            PlacedBlur placed = find_same(fitted, motion, fair - leeway, std::min(fair + leeway, most));
            if (!placed.blur) {
                fitted.push_back(
                    fit_blur(job, job.scene.clips[clip], beat, motion, std::min(fair, most), options, name));
                placed = {&fitted.back(), fitted.back().frame};
            }
            spare_steps -= placed.blur->volume.steps - least_steps;
            parts[clip].push_back(part_of(beat, motion.track, placed, options.largest_side));
            parts[clip].back().anchor.file = "anchor-" + name + ".exr";
        }
    }
    return parts;
}

} // namespace wingbeat
