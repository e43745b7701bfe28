#pragma once

#include "baker/scene/fbx/read_rig.h"

namespace wingbeat::fbx {

/// The takes that have a key on a node or a slider, in the file's order. Exporters add empty ones unasked.
std::vector<Take> read_takes(const Document& document, const RigSource& source);

} // namespace wingbeat::fbx
