#pragma once

#include "baker/vat/encode.h"

namespace wingbeat {

/// Writes a clip's rows of each page's motion texture: the velocity, and the extent of the frame's path.
void encode_motion(const Job& job, const PageBlocks& blocks, const Timeline& timeline, const BakedClip& clip,
                   std::vector<Page>& pages);

} // namespace wingbeat
