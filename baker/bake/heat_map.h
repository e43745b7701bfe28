#pragma once

#include "baker/bake/verify.h"
#include "base/image.h"

namespace wingbeat {

/// Each clip at its worst moment, with each vertex coloured by its error: red at the clip's limit.
Image draw_heat_map(gpu::Device& device, const Bake& bake, const std::vector<ClipVerdict>& verdicts,
                    std::optional<glm::vec3> background);

} // namespace wingbeat
