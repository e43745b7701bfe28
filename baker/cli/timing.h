#pragma once

#include "baker/cli/usage.h"
#include "formats/bake.h"

namespace wingbeat::cli {

/// A camera's clock, against the clip's.
struct Timing {
    std::string clip = "0";
    std::optional<double> beat_rate; ///< Beats or turns a second. Without it the clip plays as authored.
    std::optional<double> fps;
    std::optional<double> shutter; ///< Seconds on the clock.

    double frame_rate() const { return fps.value_or(60); }
};

std::vector<Flag> timing_flags(Timing& timing, Text default_shutter);

/// Sets the shot's clip and shutter, and returns the seconds of clip time in one on the clock. With a beat rate or a
/// frame rate the shutter defaults to half a frame. A clip played at a beat rate is made to loop.
double apply_timing(const Timing& timing, Bake& bake, Shot& shot);

} // namespace wingbeat::cli
