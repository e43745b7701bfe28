#include "baker/scene/clip_times.h"

#include "baker/scene/import_limits.h"
#include "baker/scene/problems.h"

namespace wingbeat {

namespace {

/// Times closer than this differ only by rounding, or are the two sides of one key.
constexpr double same_instant = 1e-8;

/// Keeps the last time of each instant, by which all of its jumps have happened.
void sort_distinct(std::vector<double>& times) {
    std::sort(times.begin(), times.end());
    const auto close = [](double later, double earlier) { return later - earlier < same_instant; };
    times.erase(times.begin(), std::unique(times.rbegin(), times.rend(), close).base());
}

} // namespace

void add_key_times(Clip& clip, std::span<const double> times) {
    const std::span<const double> known = clip.key_times;
    if (known.size() < times.size() || !std::equal(times.begin(), times.end(), known.last(times.size()).begin()))
        clip.key_times.insert(clip.key_times.end(), times.begin(), times.end());
}

SamplePair samples_around(std::span<const double> times, double time) {
    const auto next = static_cast<std::uint32_t>(std::ranges::upper_bound(times, time) - times.begin());
    const std::uint32_t before = next == 0 ? 0 : next - 1;
    if (next == 0 || next == times.size())
        return {before, before};
    return {before, next, (time - times[before]) / (times[next] - times[before])};
}

void span_key_times(Clip& clip) {
    if (!clip.key_times.empty()) {
        clip.timeline_start = std::ranges::min(clip.key_times);
        clip.duration = std::ranges::max(clip.key_times) - clip.timeline_start;
    }
    for (double& time : clip.key_times)
        time -= clip.timeline_start;
    settle_times(clip);
}

void settle_times(Clip& clip) {
    if (!(clip.duration <= limits::clip_seconds))
        fail(Fault::input, "clip '{}' lasts {:.0f} hours, and the limit is {:.0f}. Trim it and export again.",
             clip.name, clip.duration / 3600, limits::clip_seconds / 3600);

    // A jump at the start has nothing before it; one at the end decides the last pose.
    std::vector<double>& jumps = clip.jump_times;
    std::erase_if(jumps, [&](double time) { return time <= 0 || time > clip.duration; });
    sort_distinct(jumps);

    // Jumps and ends keep their exact times, so keys that are all but equal to one give way.
    sort_distinct(clip.key_times);
    std::erase_if(clip.key_times, [&](double time) {
        const auto jump = std::lower_bound(jumps.begin(), jumps.end(), time - same_instant);
        return time <= same_instant || time >= clip.duration - same_instant ||
               (jump != jumps.end() && *jump <= time + same_instant);
    });
    clip.key_times.insert(clip.key_times.end(), jumps.begin(), jumps.end());
    clip.key_times.insert(clip.key_times.end(), {0.0, clip.duration});
    std::sort(clip.key_times.begin(), clip.key_times.end());
    clip.key_times.erase(std::unique(clip.key_times.begin(), clip.key_times.end()), clip.key_times.end());
}

} // namespace wingbeat
