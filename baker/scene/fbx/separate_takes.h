#pragma once

#include "baker/scene/separate_clips.h"

namespace wingbeat::fbx {

/// Adds the takes of another FBX file to a scene that has an `fbx_rig`. A node with a namesake there goes exactly
/// where that file puts it, and any other follows its parent. `label` names the file in warnings.
void add_separate_takes(Scene& scene, std::span<const std::uint8_t> file, std::string_view label);

/// Reads the takes for a model of another format.
AnimationFile read_separate_takes(std::span<const std::uint8_t> file);

} // namespace wingbeat::fbx
