#pragma once

#include "baker/foliage/options.h"
#include "baker/scene/scene.h"
#include "formats/plant.h"

namespace wingbeat {

/// Replaces the masks and phases by those in the first colour set of the meshes that have one. That set is then no
/// tint, and is taken out of the scene. What was guessed goes into the scene's warnings.
void apply_painted(Scene& scene, const WindOptions& options, Plant& plant);

} // namespace wingbeat
