#pragma once

#include "baker/preview/shot.h"
#include "baker/preview/stage.h"

namespace wingbeat {

/// Linear, premultiplied RGBA, top row first.
using Pixels = std::vector<glm::vec4>;

/// Plays a bake with the runtime shaders. `on_progress` gets the share done, and may throw to cancel.
Pixels render(
    Stage& stage, const Shot& shot, const std::function<void(double)>& on_progress = [](double) {});

} // namespace wingbeat
