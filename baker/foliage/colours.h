#pragma once

#include "formats/plant.h"

#include <span>

namespace wingbeat {

/// Each vertex's colour for wb_wind_colours(), exact in 8 bits. Sets the wind's `reach`.
std::vector<glm::vec4> encode_colours(const Plant& plant, std::span<const glm::vec3> positions, Wind& wind);

} // namespace wingbeat
