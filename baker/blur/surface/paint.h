#pragma once

#include "baker/sample/rig.h"

namespace wingbeat {

/// The base colour of some vertices, laid out as surface.glsl reads it.
struct Paint {
    std::vector<glm::vec4> corners;
    std::vector<std::uint32_t> pixels;
};

Paint gather_paint(const Scene& scene, std::span<const SourceVertex> vertices);

} // namespace wingbeat
