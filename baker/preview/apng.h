#pragma once

#include "base/files.h"

namespace wingbeat {

/// Joins files from encode_png(), all of one size, into an animated PNG that loops.
Bytes encode_apng(const std::vector<Bytes>& frames, double fps);

} // namespace wingbeat
