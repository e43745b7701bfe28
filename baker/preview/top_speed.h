#pragma once

#include "baker/preview/shot.h"
#include "formats/bake.h"

namespace wingbeat {

/// The speed that Show::flow or Show::velocity draws as a full channel, in UV units or metres a second.
/// Fails with Fault::usage if the bake lacks what is to be shown.
float top_speed(const Bake& bake, const Shot& shot);

} // namespace wingbeat
