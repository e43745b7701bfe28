#pragma once

#include "baker/foliage/options.h"
#include "baker/foliage/touches.h"

namespace wingbeat {

/// A model cut into patches, and what touches what.
struct PlantSurvey {
    WeldedModel model;
    std::vector<bool> green; ///< For each triangle.
    std::vector<bool> still; ///< For each point.
    std::vector<Chain> chains;
    std::vector<Patch> patches; ///< Those that are still come last.
    std::size_t moving = 0;     ///< How many are not.
    Touches touches;
};

/// `positions` are those of every vertex of every mesh, at rest. `still`, unless it is empty, says which vertices are
/// in place of a guess. Fails with Fault::input past a limit.
PlantSurvey survey_model(const Scene& scene, std::span<const glm::vec3> positions, const WindOptions& options,
                         const std::vector<bool>& still = {});

} // namespace wingbeat
