#pragma once

#include "baker/foliage/survey.h"
#include "formats/plant.h"

namespace wingbeat {

/// Finds trunks, branches, twigs and leaves from the model's bones, nodes and shape together. Fails with Fault::input
/// past a limit.
Plant find_hierarchy(const PlantSurvey& survey, const std::function<void(double fraction)>& on_progress);

/// Gives each leaf's vertices the phase of its bunch. Those of a crown vary over it, so that it ripples.
void choose_phases(const WeldedModel& model, Plant& plant);

} // namespace wingbeat
