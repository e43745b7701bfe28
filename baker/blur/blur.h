#pragma once

#include "baker/blur/beats.h"
#include "formats/bake.h"

namespace wingbeat {

/// One part for each of a clip's beats, within the clip's budgets. Their meshes, file names and measurements are left
/// empty.
std::vector<BlurPart> bake_blur(const Job& job, const Clip& clip, const std::vector<Beat>& beats, int card_columns);

} // namespace wingbeat
