#pragma once

#include "baker/blur/find/beats.h"
#include "formats/bake.h"

namespace wingbeat {

/// Fills in the report and the handovers of every part. `beats` are what each clip's were baked from.
/// It touches no flowmap, so those may be made meanwhile.
void measure_blur(const Job& job, const std::vector<std::vector<Beat>>& beats, std::span<const BakedMesh> meshes,
                  std::span<BakedClip> clips);

} // namespace wingbeat
