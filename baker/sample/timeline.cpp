#include "baker/sample/timeline.h"

#include "base/golden.h"

#include <algorithm>
#include <cmath>

namespace wingbeat {
namespace {

/// Far enough before a jump for importers not to round onto it.
constexpr double before_jump = 4e-6;

/// Key times come as floats, or as ticks that cannot hit every frame rate.
double rounding(double time) {
    return 1e-5 + 2e-7 * time;
}

} // namespace

double frame_start(const Timeline& timeline, std::uint32_t frame) {
    const Clip& clip = *timeline.clip;
    const double time = clip.duration * frame / timeline.frames;
    const auto jump = std::lower_bound(clip.jump_times.begin(), clip.jump_times.end(), time - rounding(time));
    return jump != clip.jump_times.end() && *jump <= time + rounding(time) ? *jump : time;
}

double frame_end(const Timeline& timeline, std::uint32_t frame) {
    const double next = frame_start(timeline, frame + 1);
    return !is_stepped(timeline.blend) ? next : std::max(next - before_jump, frame_start(timeline, frame));
}

std::vector<double> times_within(const Timeline& timeline, std::uint32_t frame) {
    if (timeline.substeps == 1)
        return {};
    const double start = frame_start(timeline, frame);
    const double length = frame_end(timeline, frame) - start;
    std::vector<double> times;
    for (int step = 1; step < timeline.substeps; ++step)
        times.push_back(start + length * step / timeline.substeps);

    // Even sub-steps alone would see a rotor that turns once in each as standing still.
    const std::uint32_t scattered = std::max(32 / timeline.frames, 1U);
    for (std::uint32_t i = 1; i <= scattered; ++i)
        times.push_back(start + length * golden_fraction(frame * scattered + i));

    const std::vector<double>& keys = timeline.clip->key_times;
    const auto first = std::upper_bound(keys.begin(), keys.end(), start + rounding(start));
    const auto count = std::lower_bound(first, keys.end(), start + length - rounding(start)) - first;
    constexpr std::ptrdiff_t most_keys = 100;
    for (std::ptrdiff_t key = 0; key < count; key += (count + most_keys - 1) / most_keys)
        times.insert(times.end(), {first[key], std::max((first[key - 1] + first[key]) / 2, start)});
    return times;
}

std::vector<double> row_times(const Timeline& timeline) {
    std::vector<double> times;
    for (std::uint32_t frame = 0; frame <= timeline.frames; ++frame) {
        times.push_back(frame_start(timeline, frame));
        if (timeline.blend == FrameBlend::jump && frame < timeline.frames)
            times.push_back(frame_end(timeline, frame));
    }
    return times;
}

std::vector<double> check_times(const Timeline& timeline) {
    // Playback takes a time just short of a step to be on it.
    const double grace = is_stepped(timeline.blend) ? 0.003 * timeline.clip->duration / timeline.frames : 0;
    std::vector<double> times;
    for (std::uint32_t frame = 0; frame < timeline.frames; ++frame) {
        times.push_back(frame_start(timeline, frame));
        const double next = frame_start(timeline, frame + 1);
        for (const double time : times_within(timeline, frame))
            if (time < next - grace - 1e-6 * next)
                times.push_back(time);
    }
    times.push_back(timeline.clip->duration);
    return times;
}

double end_of_smooth_motion(const Clip& clip, double time) {
    const auto next_jump = std::upper_bound(clip.jump_times.begin(), clip.jump_times.end(), time);
    return next_jump == clip.jump_times.end() ? clip.duration : *next_jump - before_jump;
}

std::pair<double, double> times_around(const Timeline& timeline, double time) {
    const Clip& clip = *timeline.clip;
    const double reach =
        clip.duration / static_cast<double>(std::max<std::size_t>({timeline.frames, clip.key_times.size(), 32})) / 32;
    const auto next_jump = std::upper_bound(clip.jump_times.begin(), clip.jump_times.end(), time);
    const double earliest = next_jump == clip.jump_times.begin() ? 0 : next_jump[-1];
    const double latest = end_of_smooth_motion(clip, time);
    return {std::max(time - reach, earliest), std::max(std::min(time + reach, latest), earliest)};
}

std::uint32_t frames_aligned_with(const std::vector<double>& times, double duration, std::uint32_t most) {
    for (std::uint32_t frames = 1; frames <= most; ++frames) {
        const double length = duration / frames;
        if (std::all_of(times.begin(), times.end(),
                        [&](double time) { return std::abs(std::remainder(time, length)) <= rounding(time); }))
            return frames;
    }
    return 0;
}

} // namespace wingbeat
