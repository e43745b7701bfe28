#pragma once

#include "baker/scene/scene.h"

namespace wingbeat::fbx {

/// Adds the takes of another FBX file to a scene that has an `fbx_rig`. A node with a namesake there goes exactly
/// where that file puts it, and any other follows its parent. `label` names the file in warnings.
void add_separate_takes(Scene& scene, std::span<const std::uint8_t> file, std::string_view label);

} // namespace wingbeat::fbx
