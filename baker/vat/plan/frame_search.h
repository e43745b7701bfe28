#pragma once

#include "baker/sample/timeline.h"

#include <optional>

namespace wingbeat {

constexpr std::uint32_t most_frames = 65536;

/// A timeline's error over its limit. At 1 or less it passes.
using Miss = std::function<double(const Timeline&)>;

struct Frames {
    Timeline timeline; ///< The best found, or the last tried.
    double miss = 0;
    std::string obstacle; ///< Why no frames pass; empty if these do.
};

/// How the clip's keys let its frames blend, short of cubics. `frames` is the count, if that is fixed.
FrameBlend plain_blend(const Clip& clip, std::uint32_t frames = 0);

/// The fewest frames, up to `budget`, that pass with the timeline's blend and sub-steps.
Frames search_frames(Timeline timeline, std::uint32_t budget, const Miss& miss);

/// Cubic frames that pass, if a good deal fewer than `linear`'s do.
std::optional<Frames> search_cubic(const Timeline& linear, const Miss& miss);

} // namespace wingbeat
