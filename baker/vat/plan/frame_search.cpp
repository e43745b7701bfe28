#include "baker/vat/plan/frame_search.h"

#include "baker/scene/deform/deform.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace wingbeat {
namespace {

/// Whether nothing moves between the keys.
bool only_steps(const Clip& clip) {
    const auto same = [](const Pose& a, const Pose& b) { return a.nodes == b.nodes && !shapes_differ(a, b); };
    for (std::size_t key = 1; key < clip.key_times.size(); ++key) {
        const auto pose = [&](double fraction) {
            return clip.pose_at(std::lerp(clip.key_times[key - 1], clip.key_times[key], fraction));
        };
        if (!same(pose(0.1), pose(0.53)) || !same(pose(0.1), pose(0.9)))
            return false;
    }
    return true;
}

Frames attempt(Timeline timeline, double frames, const Miss& miss) {
    timeline.frames = static_cast<std::uint32_t>(frames);
    return {timeline, miss(timeline)};
}

/// Bisects between a count that fails, or 0, and frames that pass, in multiples of `unit`.
Frames narrow(std::uint32_t failing, Frames best, std::uint32_t unit, const Miss& miss) {
    for (;;) {
        const std::uint32_t passing = best.timeline.frames;
        const std::uint32_t frames = (failing + passing) / 2 / unit * unit;
        if (frames <= failing || passing - failing < passing / 8)
            return best;
        if (const Frames tried = attempt(best.timeline, frames, miss); tried.miss <= 1)
            best = tried;
        else
            failing = frames;
    }
}

/// times_within() visits up to 100 keys a frame; fewer frames than that would go unchecked.
std::uint32_t too_few(const Clip& clip) {
    return static_cast<std::uint32_t>(clip.key_times.size() / 100);
}

} // namespace

FrameBlend plain_blend(const Clip& clip, std::uint32_t frames) {
    if (clip.jump_times.empty() || clip.duration <= 0)
        return FrameBlend::linear;
    if (only_steps(clip))
        return FrameBlend::step;
    const std::uint32_t grid = frames > 0 ? frames_aligned_with(clip.jump_times, clip.duration, frames) : 1;
    return grid > 0 && frames % grid == 0 ? FrameBlend::jump : FrameBlend::linear;
}

Frames search_frames(Timeline timeline, std::uint32_t budget, const Miss& miss) {
    const Clip& clip = *timeline.clip;
    const auto give_up = [](Frames last, std::string obstacle) {
        last.obstacle = std::move(obstacle);
        return last;
    };
    constexpr const char* at_frames = "it is off at the frames themselves";
    if (clip.duration <= 0) {
        const Frames only = attempt(timeline, 1, miss);
        return only.miss <= 1 ? only : give_up(only, at_frames);
    }
    const std::uint32_t jump_grid = frames_aligned_with(clip.jump_times, clip.duration, budget);
    if (jump_grid == 0)
        return give_up(attempt(timeline, std::min(budget, 64U), miss),
                       "no even frame rate lands on all of its stepped keys");

    // Frames on the keys have no corners to cut, so multiples of the keys' own rate come first.
    constexpr double fastest_key_rate = 240;
    const auto keys = static_cast<double>(clip.key_times.size());
    const auto key_budget =
        static_cast<std::uint32_t>(std::min<double>(budget, std::max(fastest_key_rate * clip.duration, 2 * keys)));
    const std::uint32_t key_grid = frames_aligned_with(clip.key_times, clip.duration, key_budget);
    const std::uint32_t unit = key_grid > 0 ? key_grid : jump_grid;
    const std::uint32_t most_multiple = budget / unit * unit;
    const auto multiple_above = [&](double frames) { return std::ceil(frames / unit) * unit; };

    Frames tried = attempt(timeline, std::min<double>(multiple_above(keys - 1), most_multiple), miss);
    if (tried.miss <= 1)
        return narrow(too_few(clip), tried, jump_grid, miss);

    std::uint32_t failing = 0;
    while (!(tried.miss <= 1)) {
        failing = tried.timeline.frames;
        const Frames on_frames = attempt({&clip, failing, timeline.blend, 1}, failing, miss);
        if (!(on_frames.miss < 0.95))
            return give_up(on_frames, at_frames);
        // Blending a smooth curve errs by the square of the frame's length.
        const double needed = multiple_above(failing * std::sqrt(tried.miss));
        if (needed > budget || failing == most_multiple)
            return give_up(
                attempt(timeline, failing, miss),
                fmt::format("it would need about {} frames, where this model and --max-texture-size allow {}", needed,
                            budget));
        tried =
            attempt(timeline, std::min<double>(std::max(needed, multiple_above(1.1 * failing)), most_multiple), miss);
    }
    // The estimate is seldom more than a fifth too high.
    return narrow(std::max(failing, tried.timeline.frames * 3 / 4), tried, unit, miss);
}

std::optional<Frames> search_cubic(const Timeline& linear, const Miss& miss) {
    const std::uint32_t failing = std::max(too_few(*linear.clip), 2U), frames = linear.frames * 7 / 10;
    if (linear.blend != FrameBlend::linear || frames <= failing)
        return std::nullopt;
    const Frames tried = attempt({linear.clip, frames, FrameBlend::cubic, linear.substeps}, frames, miss);
    return tried.miss <= 1 ? std::optional(narrow(failing, tried, 1, miss)) : std::nullopt;
}

} // namespace wingbeat
