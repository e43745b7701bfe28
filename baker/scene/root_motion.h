#pragma once

#include "baker/scene/scene.h"

namespace wingbeat {

/// Makes each clip play in place: takes the root's net travel and net turn about up out at a steady rate, which leaves
/// its bob and sway. The root is the topmost moving node that carries most of the vertices.
void remove_root_motion(Scene& scene);

} // namespace wingbeat
