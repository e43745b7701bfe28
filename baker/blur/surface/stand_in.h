#pragma once

#include "baker/blur/find/beats.h"

namespace wingbeat {

/// A scene of one beat's wings and no clips, simplified by less than a pixel of the pictures that measure it.
Scene stand_in_for(const Scene& scene, const Beat& beat);

} // namespace wingbeat
