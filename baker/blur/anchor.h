#pragma once

#include "baker/blur/find/body.h"

namespace wingbeat {

constexpr std::size_t anchor_column_bytes = 24;

/// Rows of position, 1024 times what rounding left of the position, and rotation.
DataTexture encode_anchor(const std::vector<Rigid>& track);
std::vector<Rigid> decode_anchor(const DataTexture& texture);

} // namespace wingbeat
