#pragma once

#include "baker/foliage/rig.h"

namespace wingbeat {

/// Gives each stand the freest motion in which it holds together, and then applies the artist's factors.
Wind fit_rig(const PlantSurvey& survey, PlantRig& rig, const WindOptions& options);

} // namespace wingbeat
