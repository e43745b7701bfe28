#pragma once

#include "baker/scene/scene.h"

namespace wingbeat {

/// Turns the times gathered from a clip's curves, in any order and range, into what `Clip` promises.
/// Fails if the clip is longer than the limit.
void settle_times(Clip& clip);

/// Sorts times and drops repeats. Curves mostly share their times, so this keeps a growing list short.
void sort_distinct(std::vector<double>& times);

} // namespace wingbeat
