#pragma once

// The texels that wingbeat_pivots.h reads.

#include "baker/foliage/rig.h"

namespace wingbeat {

/// One vertex's codes: its element, masks, phase and number of turns.
glm::ivec4 slot_codes(const PlantRig& rig, std::size_t vertex);

/// The same for a vertex that takes the lean alone.
glm::ivec4 without_turns(glm::ivec4 codes);

/// Two texels for each element. Sets the wind's `origin`, `step` and `reach`.
std::vector<std::uint16_t> encode_elements(const PlantRig& rig, Wind& wind);

/// A pivot as the shader reads it.
glm::vec3 stored_pivot(glm::vec3 pivot, const Wind& wind);

/// A turn's mask as the shader reads it.
float stored_mask(const Turn& turn);

} // namespace wingbeat
