#pragma once

#include "baker/scene/scene.h"

namespace wingbeat {

/// Makes every clip end as it starts. Over its last `seconds`, it is crossfaded with a copy of itself that is moved,
/// joint by joint, to meet its first pose. Each keeps its length, and its old last pose as `unfaded_end`.
void fade_into_loops(Scene& scene, double seconds);

} // namespace wingbeat
