#pragma once

#include "baker/preview/render.h"
#include "base/image.h"

namespace wingbeat {

/// Turns a shot's pixels into a picture: colour as sRGB, and the other Show modes as they are. The background is
/// sRGB, from 0 to 1. Without one, alpha is coverage and the colour is not premultiplied.
Image develop(const Pixels& pixels, const Shot& shot, const std::optional<glm::vec3>& background);

/// Added light covers nothing, and would be lost with no background. This gives it the least alpha that can carry it,
/// so that over black it looks the same.
Pixels with_glow_as_alpha(Pixels pixels);

} // namespace wingbeat
