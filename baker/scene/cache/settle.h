#pragma once

#include "baker/scene/scene.h"

namespace wingbeat {

/// Plays the caches on every clip's timeline. A scene with no clip gets one, from their first sample to their last.
/// Caches of rigid pieces become nodes. Call it once, when all clips and caches are in the scene.
void settle_caches(Scene& scene, const std::string& clip_name);

} // namespace wingbeat
