#pragma once

// What a model's colours and names say about which of it is plant.

#include "baker/foliage/surface.h"

namespace wingbeat {

/// Whether each triangle is green, or cut out by its picture as leaf cards are.
std::vector<bool> find_greenery(const Scene& scene, const WeldedModel& model);

/// Whether a word of a name such as "FlowerPot_02" is one for a pot, a rock or the ground.
bool names_base(const std::string& name);

/// The same, for wood.
bool names_wood(const std::string& name);

/// The same, for a plant or a part of one.
bool names_plant(const std::string& name);

} // namespace wingbeat
