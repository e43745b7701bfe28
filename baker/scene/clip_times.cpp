#include "baker/scene/clip_times.h"

#include "baker/scene/import_limits.h"
#include "baker/scene/problems.h"

namespace wingbeat {

void sort_distinct(std::vector<double>& times) {
    constexpr double rounding = 1e-9;
    std::sort(times.begin(), times.end());
    times.erase(std::unique(times.begin(), times.end(), [](double a, double b) { return b - a < rounding; }),
                times.end());
}

void settle_times(Clip& clip) {
    if (!(clip.duration <= limits::clip_seconds))
        fail(Fault::input, "clip '{}' lasts {:.0f} hours, and the limit is {:.0f}. Trim it and export again.",
             clip.name, clip.duration / 3600, limits::clip_seconds / 3600);

    // A jump at the start has nothing before it; one at the end decides the last pose.
    std::vector<double>& jumps = clip.jump_times;
    std::erase_if(jumps, [&](double time) { return time <= jump_tolerance || time > clip.duration + jump_tolerance; });
    for (double& time : jumps)
        if (time > clip.duration - jump_tolerance)
            time = clip.duration;
    sort_distinct(jumps);

    // Jumps and ends keep their exact times, so keys that are all but equal to one give way.
    std::erase_if(clip.key_times, [&](double time) {
        const auto jump = std::lower_bound(jumps.begin(), jumps.end(), time - jump_tolerance);
        return time <= jump_tolerance || time >= clip.duration - jump_tolerance ||
               (jump != jumps.end() && *jump <= time + jump_tolerance);
    });
    clip.key_times.insert(clip.key_times.end(), jumps.begin(), jumps.end());
    clip.key_times.insert(clip.key_times.end(), {0.0, clip.duration});
    sort_distinct(clip.key_times);
}

} // namespace wingbeat
