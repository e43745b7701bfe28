#pragma once

// How much of the lean, and of each turn, every vertex takes.

#include "baker/foliage/stands.h"

namespace wingbeat {

/// One of the turns that move a vertex, or its stand's lean.
struct Turn {
    std::uint32_t element = 0;
    PlantLevel level = PlantLevel::trunk;
    float mask = 0; ///< For a lean it is below 0 where the plant hangs.
};

struct VertexRig {
    Turn lean;
    std::array<Turn, 3> turns; ///< From its own element toward the root.
    int count = 0;
};

/// What a root's plant leans about.
struct Lean {
    glm::vec3 pivot{0};
    glm::vec3 axis{0, 1, 0};
    bool wide = false;
    std::uint32_t stand = 0;
};

struct PlantRig {
    const Plant& plant;
    std::span<const glm::vec3> positions;
    Stands stands;
    std::vector<float> gains;      ///< Of each element's own turn.
    std::vector<float> lean_gains; ///< Of each stand.
    float ground = 0;              ///< Where even what trails is still.

    VertexRig vertex(std::size_t index) const;
    Lean lean_of(std::uint32_t root) const;

    /// From a turn's pivot to a point.
    glm::vec3 arm(const Turn& turn, glm::vec3 point) const;

    /// The element whose turn comes next, or itself.
    std::uint32_t carrier_of(std::uint32_t element) const;
};

} // namespace wingbeat
