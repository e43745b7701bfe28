#include "baker/scene/ranges.h"

#include "baker/scene/clip_times.h"
#include "base/error.h"

#include <algorithm>

namespace wingbeat {
namespace {

/// Files round a frame's time to their ticks, or to a float. An end that close to a key means the key, and must not
/// fall on the wrong side of a step there.
double snap_to_key(const Clip& take, double time, double slack) {
    const auto after = std::upper_bound(take.key_times.begin(), take.key_times.end(), time + slack);
    return after != take.key_times.begin() && after[-1] >= time - slack ? after[-1] : time;
}

} // namespace

Clip cut_clip(const Clip& take, const ClipRange& range) {
    if (range.first > range.last)
        fail(Fault::usage, "--range: '{}' ends before it starts. Put the earlier end first.", range.name);
    if (!range.in_seconds && take.frame_rate == 0)
        fail(Fault::usage,
             "--range: clip '{}' has no frame rate. Divide the frames by the rate that it was animated at, and give "
             "seconds, like {}=0.5s-2s.",
             take.name, range.name);

    const double rate = range.in_seconds ? 1 : take.frame_rate;
    const double origin = range.in_seconds ? 0 : take.timeline_start;
    constexpr double rounding = 1e-5;
    const double start = snap_to_key(take, range.first / rate - origin, rounding);
    const double stop = snap_to_key(take, range.last / rate - origin, rounding);
    if (start < 0 || stop > take.duration)
        fail(Fault::usage, "--range: '{}' leaves clip '{}', which runs from {:.9g} to {:.9g} {}. Keep within that.",
             range.name, take.name, origin * rate, (origin + take.duration) * rate,
             range.in_seconds ? "seconds" : fmt::format("in frames at {:.5g} a second", rate));

    Clip clip{.name = range.name,
              .duration = stop - start,
              .key_times = take.key_times,
              .jump_times = take.jump_times,
              .timeline_start = take.timeline_start + start,
              .frame_rate = take.frame_rate};
    for (std::vector<double>* times : {&clip.key_times, &clip.jump_times})
        for (double& time : *times)
            time -= start;
    settle_times(clip);
    clip.pose_at = [whole = take.pose_at, jumps = take.jump_times, start, stop](double time) {
        // Adding the start back can round to just before a jump.
        const auto later =
            std::partition_point(jumps.begin(), jumps.end(), [&](double jump) { return jump - start <= time; });
        return whole(time >= stop - start ? stop : std::max(start + time, later == jumps.begin() ? 0 : later[-1]));
    };
    return clip;
}

} // namespace wingbeat
