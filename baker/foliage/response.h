#pragma once

#include "baker/foliage/rig.h"

namespace wingbeat {

/// How far and how fast each level sways, from its length and the kind of plant. Sets the rig's gains, so that nothing
/// swings too far for its stand.
Wind choose_response(PlantRig& rig, PlantKind kind, float model_height);

/// Applies the artist's stiffness, speed and strongest wind.
void adjust_response(Wind& wind, const WindOptions& options);

} // namespace wingbeat
