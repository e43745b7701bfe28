#pragma once

#include "baker/foliage/survey.h"
#include "formats/plant.h"

namespace wingbeat {

struct FoundPlant {
    PlantSurvey survey;
    Plant plant;
    Plant unpruned; ///< With all the levels that were found.
};

/// A model's hierarchy, as the options and the artist's paint correct it. `positions` are those of every vertex of
/// every mesh, at rest.
FoundPlant find_plant(Scene& scene, const std::vector<glm::vec3>& positions, const WindOptions& options,
                      const std::function<void(double fraction)>& on_progress);

} // namespace wingbeat
