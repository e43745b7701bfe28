#pragma once

#include "baker/scene/scene.h"

namespace wingbeat {

/// Part of a take, both ends included: frames as the artist's timeline numbers them, or seconds from its start.
struct ClipRange {
    std::string name;
    double first = 0;
    double last = 0;
    bool in_seconds = false;
};

/// Fails with Fault::usage if the range is reversed or leaves the take, or counts frames where the take has none.
Clip cut_clip(const Clip& take, const ClipRange& range);

} // namespace wingbeat
