#pragma once

#include "baker/blur/find/beats.h"
#include "baker/blur/options.h"
#include "formats/bake.h"

namespace wingbeat {

/// For each of the scene's clips, one part for each of its beats, within the clip's budgets. Parts with the same beat
/// share a volume and cards. Their meshes and measurements are left empty.
std::vector<std::vector<BlurPart>> bake_blur(const Job& job, const std::vector<std::vector<Beat>>& beats,
                                             const BlurOptions& options = {}, int largest_side = 4096);

} // namespace wingbeat
