#pragma once

#include "baker/scene/scene.h"
#include "formats/bake.h"

namespace wingbeat {

constexpr int most_substeps = 256;

constexpr bool is_stepped(FrameBlend blend) {
    return blend == FrameBlend::step || blend == FrameBlend::jump;
}

/// A clip cut into equal frames.
struct Timeline {
    const Clip* clip = nullptr;
    std::uint32_t frames = 1;
    FrameBlend blend = FrameBlend::linear;
    int substeps = 1;
};

/// Frame `frames` starts at the clip's end. A start that is on a jump but for rounding is moved onto it.
double frame_start(const Timeline& timeline, std::uint32_t frame);

/// The last instant that a frame shows: the next frame's start, or just before it if the motion may jump there.
double frame_end(const Timeline& timeline, std::uint32_t frame);

/// The sub-steps strictly inside a frame: even ones, and the keys, where motion may turn sharply.
/// There are at most 500, and none if `substeps` is 1.
std::vector<double> times_within(const Timeline& timeline, std::uint32_t frame);

/// The time that each stored row shows.
std::vector<double> row_times(const Timeline& timeline);

/// Every frame's start and sub-steps, and the clip's end.
std::vector<double> check_times(const Timeline& timeline);

/// The last instant before the next jump after `time`, or the clip's end.
double end_of_smooth_motion(const Clip& clip, double time);

/// Two close times around `time` with no jump between them, for taking a velocity.
std::pair<double, double> times_around(const Timeline& timeline, double time);

/// The fewest equal frames, up to `most`, that start at every one of `times`; 0 if there are none.
std::uint32_t frames_aligned_with(const std::vector<double>& times, double duration, std::uint32_t most);

} // namespace wingbeat
