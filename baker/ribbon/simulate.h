#pragma once

#include "baker/bake/options.h"
#include "baker/ribbon/strips.h"

namespace wingbeat {

/// The body's clip, with a node added to its poses for each bead after a strip's root, strip by strip. Each node takes
/// its part of the strip from where it rests to where it has trailed to. If the clip loops or repeats as it travels,
/// the motion is the one that it would settle into. Fails with Fault::limit if there is too much to simulate.
Clip trail_clip(const Clip& clip, const Pose& rest, const std::vector<Strip>& strips, const Dynamics& dynamics,
                LoopMode loop);

} // namespace wingbeat
