#pragma once

#include "baker/foliage/rig.h"

namespace wingbeat {

/// Each vertex's colour for wb_wind_colours(), exact in 8 bits. Sets the wind's `reach`, `origin` and `step`.
std::vector<glm::vec4> encode_colours(const PlantRig& rig, Wind& wind);

} // namespace wingbeat
