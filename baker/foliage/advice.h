#pragma once

// What the artist is told about a plant.

#include "baker/foliage/ties.h"

namespace wingbeat {

/// Which meshes are still, and how high. Empty if nothing is.
std::string describe_still(const Scene& scene, const PlantSurvey& survey, const Plant& plant);

/// Of roots in mid-air, joints that open, and a model that is no plant. `name` is the model's.
std::vector<std::string> plant_warnings(const Scene& scene, const std::string& name, const PlantSurvey& survey,
                                        const PlantRig& rig, const Wind& wind, PlantKind kind);

} // namespace wingbeat
