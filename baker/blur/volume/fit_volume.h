#pragma once

#include "baker/blur/reference/views.h"
#include "baker/blur/volume/density.h"

namespace wingbeat {

/// Adjusts the density until marching it gives the views. That makes a closed wing's two skins, stacked feathers
/// and wings beating in step count once.
BlurVolume fit_volume(const Job& job, const Density& density, const Views& views);

/// The density as it is, for a draft.
BlurVolume unfitted_volume(const Job& job, const Density& density);

} // namespace wingbeat
