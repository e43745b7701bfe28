#pragma once

#include "baker/scene/scene.h"
#include "formats/plant.h"

#include <span>

namespace wingbeat {

/// Finds trunks, branches, twigs and leaves from the model's bones, nodes and shape together. `positions` are those of
/// every vertex of every mesh, at rest. Fails with Fault::input if it is no plant, or past a limit.
Plant find_hierarchy(const Scene& scene, std::span<const glm::vec3> positions,
                     const std::function<void(double fraction)>& on_progress);

} // namespace wingbeat
