#pragma once

#include "baker/scene/fbx/read_rig.h"

namespace wingbeat::fbx {

/// The rate at which the artist's timeline counts frames, or 0.
double frame_rate(const Object& settings);

/// The takes that have a key on a node or a slider, or a range for a cache to play over, in the file's order. Exporters
/// add empty ones unasked.
std::vector<Take> read_takes(const Document& document, const RigSource& source);

} // namespace wingbeat::fbx
