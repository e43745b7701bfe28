#pragma once

#include "formats/bake.h"

#include <glm/mat2x3.hpp>

namespace wingbeat {

constexpr int flowmap_padding = 4; ///< Texels; as in flowmap.comp.

/// A point of the surface at which a flowmap is judged. Each stands for the same area.
struct FlowProbe {
    glm::vec2 uv;
    glm::mat2x3 to_space; ///< From a step in UV to metres.
};

/// The smallest square, a power of two a side, that filters to within flow_error_limit() of `full` at the probes.
/// `coverage` weighs each texel by whether it is on the surface. The error is relative to the probes' mean speed, or to
/// `clip_speed` if that is more, so that what barely moves beside a wing takes no room.
DataTexture shrink_flowmap(DataTexture full, std::span<const float> coverage, std::span<const FlowProbe> probes,
                           double clip_speed);

} // namespace wingbeat
