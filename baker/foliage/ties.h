#pragma once

// Keeps pieces that touch together.

#include "baker/foliage/rig.h"

namespace wingbeat {

/// What would come away from the rest in a storm.
struct Looseness {
    float share = 0;    ///< Of the surface.
    glm::vec3 place{0}; ///< Where the largest piece would.
};

/// For each stand, from bounds on how far each touch can open.
std::vector<Looseness> find_loose(const PlantSurvey& survey, const PlantRig& rig, const Wind& wind);

/// Lowers the gains of the stands that bend by height, until every piece keeps hold of those that it touched.
void tie_pieces(const PlantSurvey& survey, PlantRig& rig, const Wind& wind);

} // namespace wingbeat
