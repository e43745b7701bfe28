#pragma once

#include "baker/vat/study/vertices.h"
#include "formats/bake.h"

namespace wingbeat {

/// Writes a clip's rows of one page's motion texture: the velocity, and the extent of the frame's path.
void encode_motion(const Job& job, std::span<const Rig> slots, const Clip& source, const BakedClip& clip,
                   const Storage& storage, DataTexture& motion);

} // namespace wingbeat
