#include "baker/vat/study/stored_clip.h"

#include "base/error.h"
#include "base/parallel.h"
#include "formats/codes.h"

#include <algorithm>

namespace wingbeat {
namespace {

/// The fractions of the error limit that travel and repeats may each use up.
constexpr double travel_fraction = 0.1, repeat_fraction = 0.25;

void take_out_travel(const Scene& scene, const MotionBounds& extents, bool search, StoredClip& stored) {
    const Clip& clip = *stored.source;
    const Path path = [offset = steadiest_path(scene, extents, clip)](double time) { return Placement{offset(time)}; };
    const std::vector<double> times = telling_times(clip);
    std::vector<glm::vec3> places(times.size());
    parallel_for(times.size(), 16, [&](std::size_t i) { places[i] = path(times[i]).position; });
    Box way;
    for (const glm::vec3& place : places)
        way.add(place);
    const bool costs_precision = way.diagonal() / largest_code > 0.2 * stored.limit();
    if (way.diagonal() <= 3 * stored.diagonal || !(search || costs_precision))
        return;
    const double allowed = travel_fraction * stored.limit();
    const Frames frames = search_frames({&clip, 1, stored.blend, 4}, most_frames, [&](const Timeline& timeline) {
        return path_error(path, timeline, 0) / allowed;
    });
    if (!frames.obstacle.empty())
        return;
    stored.travel = path;
    stored.travel_frames = frames.timeline.frames;
    stored.lost += frames.miss * allowed;
    stored.clip.pose_at = [&clip, path](double time) {
        Pose pose = clip.pose_at(time);
        const glm::dvec4 gone(path(time).position, 0);
        for (glm::dmat4& node : pose.nodes)
            node[3] -= gone;
        return pose;
    };
}

/// How far the clip is from repeating its first `period`. It stops looking once that is past `enough`.
double repeat_error(const Scene& scene, const MotionBounds& extents, const Clip& clip, std::span<const double> times,
                    double period, double enough) {
    const auto pose = [&](double time) { return joint_pose(scene, clip.pose_at(time)); };
    // Rounding could put a jump and its repeat on different sides of it.
    const auto near_jump = [&](double time) {
        const auto jump = std::lower_bound(clip.jump_times.begin(), clip.jump_times.end(), time - 1e-4);
        return jump != clip.jump_times.end() && *jump < time + 1e-4 && time < clip.duration;
    };
    double worst = distance_between(extents, pose(0), pose(period + (clip.jump_times.empty() ? 0 : 2e-5)), enough);
    for (auto time = times.begin(); time != times.end() && worst <= enough; ++time) {
        const double beats = std::floor(*time / period + 1e-4);
        if (beats >= 1 && !near_jump(*time))
            worst = std::max(
                worst, distance_between(extents, pose(*time), pose(std::max(*time - beats * period, 0.0)), enough));
    }
    return worst;
}

void take_out_repeats(const Scene& scene, const MotionBounds& extents, StoredClip& stored) {
    constexpr std::size_t most_repeats = 512, most_keys = 2048;
    Clip& clip = stored.clip;
    const std::vector<double> times = telling_times(clip);
    const double allowed = repeat_fraction * stored.limit();
    const JointPose start = joint_pose(scene, clip.pose_at(0));
    if (std::all_of(times.begin(), times.end(), [&](double time) {
            return distance_between(extents, start, joint_pose(scene, clip.pose_at(time)), stored.limit()) <=
                   stored.limit();
        }))
        return;

    // A beat divides the clip, or else ends on a key.
    std::vector<double> periods;
    for (std::size_t repeats = most_repeats; repeats > 1; --repeats)
        periods.push_back(clip.duration / static_cast<double>(repeats));
    for (std::size_t key = 1; key < most_keys && clip.key_times[key] < 0.7 * clip.duration; ++key)
        periods.push_back(clip.key_times[key]);
    for (const double period : periods)
        if (const double error = repeat_error(scene, extents, clip, times, period, allowed); error <= allowed) {
            stored.lost += error;
            clip.duration = period;
            std::erase_if(clip.key_times, [&](double time) { return time > 0 && time > period - 1e-5; });
            clip.key_times.push_back(period);
            std::erase_if(clip.jump_times, [&](double time) { return time > period + 1e-5; });
            return;
        }
}

} // namespace

StoredClip store_clip(const Scene& scene, const MotionBounds& extents, const Clip& clip, const Accuracy& accuracy,
                      double diagonal, const VatOptions& options) {
    StoredClip stored{&clip, accuracy, diagonal, clip};
    if (accuracy.fps > 0) {
        const double frames = std::max(std::round(clip.duration * accuracy.fps), 1.0);
        if (frames > most_frames)
            fail(Fault::limit, "clip '{}' would have {} frames, and the limit is {}. Lower --fps.", clip.name, frames,
                 most_frames);
        stored.fixed_frames = static_cast<std::uint32_t>(frames);
    }
    stored.blend = plain_blend(clip, stored.fixed_frames);
    const bool search = options.mode != Mode::dense && stored.fixed_frames == 0;
    // A dense vertex takes four fetches, and travel four more.
    if (clip.duration > 0)
        take_out_travel(scene, extents, search && options.max_fetches >= 8, stored);
    if (clip.duration > 0 && search)
        take_out_repeats(scene, extents, stored);
    return stored;
}

} // namespace wingbeat
