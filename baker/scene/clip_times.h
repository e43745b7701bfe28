#pragma once

#include "baker/scene/scene.h"

namespace wingbeat {

/// Turns the times gathered from a clip's curves, in any order and range, into what `Clip` promises.
/// Fails if the clip is longer than the limit.
void settle_times(Clip& clip);

/// Makes a clip run from the first to the last of its gathered key times, which are those of the artist's timeline, and
/// settles it. With none it is a single pose.
void span_key_times(Clip& clip);

/// The samples on either side of a time. Before the first and after the last, both are that one.
struct SamplePair {
    std::uint32_t before = 0;
    std::uint32_t after = 0;
    double fraction = 0;
};

/// `times` rise. With none, there is taken to be one sample.
SamplePair samples_around(std::span<const double> times, double time);

/// Gathers one curve's key times. Sampled curves all have the same ones, which are kept once.
void add_key_times(Clip& clip, std::span<const double> times);

} // namespace wingbeat
