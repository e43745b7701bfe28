#pragma once

// The texels that wb_wind_pivots() reads.

#include "formats/plant.h"

namespace wingbeat {

/// One vertex's codes: its element, mask, phase and depth.
glm::ivec4 slot_codes(const Plant& plant, std::size_t vertex);

/// Two texels for each element. Sets the wind's `origin` and `step`.
std::vector<std::uint16_t> encode_elements(const std::vector<Element>& elements, Wind& wind);

} // namespace wingbeat
