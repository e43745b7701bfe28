#pragma once

#include "baker/vat/study/subject.h"

namespace wingbeat {

/// The error that the motion texture or a flowmap may have: sum |played - true| / sum |true|.
/// They steer streaks and particles, where a tenth is 6 degrees or a tenth of a streak's length. While the next size
/// up, of `next_texels`, is too small to be worth saving, the limit is tighter.
constexpr double flow_error_limit(std::size_t next_texels) {
    return next_texels <= 2048 ? 0.01 : 0.1;
}

/// The fewest frames of the motion texture that keep the probes' velocities to that limit, up to a camera's rate.
/// 0 if they show no change of speed to judge by.
std::uint32_t fewest_motion_frames(const Subject& subject, const StoredClip& clip);

} // namespace wingbeat
