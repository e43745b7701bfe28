#pragma once

#include "baker/scene/scene.h"

namespace wingbeat {

/// The pose in which the skins were modelled. An animated file's rest pose is often just the frame it was exported on.
Pose bind_pose(const Scene& scene);

} // namespace wingbeat
