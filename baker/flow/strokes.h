#pragma once

#include "baker/vat/encode.h"

namespace wingbeat {

/// For each page and slot, in metres a second: the stroke along the tangent (x) and along cross(normal, tangent)
/// (y), the root-mean-square speed along the normal (z), and that of the whole motion (w).
using Strokes = std::vector<std::vector<glm::vec4>>;

Strokes measure_strokes(const Job& job, const PageBlocks& blocks, const Timeline& timeline);

} // namespace wingbeat
