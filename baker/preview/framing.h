#pragma once

#include "baker/preview/shot.h"
#include "baker/preview/stage.h"

namespace wingbeat {

/// A camera that sees the model from `direction`: all of the clip, or if it travels, the beat around the shot's time.
Camera frame_shot(Stage& stage, const Shot& shot, glm::vec3 direction);

} // namespace wingbeat
