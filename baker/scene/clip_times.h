#pragma once

#include "baker/scene/scene.h"

namespace wingbeat {

/// Turns the times gathered from a clip's curves, in any order and range, into what `Clip` promises.
/// Fails if the clip is longer than the limit.
void settle_times(Clip& clip);

/// Makes a clip run from the first to the last of its gathered key times, which are those of the artist's timeline, and
/// settles it. With none it is a single pose.
void span_key_times(Clip& clip);

/// Gathers one curve's key times. Sampled curves all have the same ones, which are kept once.
void add_key_times(Clip& clip, std::span<const double> times);

} // namespace wingbeat
