#pragma once

#include "baker/preview/render.h"
#include "formats/flipbook.h"

namespace wingbeat {

/// Fills in a flipbook whose views, rings and frames are set. `shot` gives the clip, the shutter and a sprite's size.
/// Fails with Fault::usage if the atlas would be too large.
Flipbook render_flipbook(Stage& stage, Shot shot, Flipbook book, const std::function<void(double)>& on_progress);

} // namespace wingbeat
