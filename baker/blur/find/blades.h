#pragma once

#include "baker/blur/find/beats.h"

namespace wingbeat {

/// The most times that a spin matches itself in a turn: its number of blades.
int count_blades(const Job& job, const Clip& clip, const Figure& figure, const Beat& beat,
                 std::span<const std::uint32_t> triangles);

} // namespace wingbeat
