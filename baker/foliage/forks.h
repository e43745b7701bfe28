#pragma once

#include "baker/foliage/patches.h"

namespace wingbeat {

/// A point of a limb's middle line.
struct Knot {
    glm::vec3 centre{0};
    float radius = 0;
    float distance = 0; ///< Along the surface from the patch's base.
};

/// A stretch of a patch that runs from its base, or from a fork, to one tip.
struct PlantLimb {
    int parent = -1; ///< Parents come before their children.
    float start = 0, end = 0;
    std::uint32_t tip = 0;
    float area = 0;
    bool sheet = false; ///< As opposed to a tube.
    std::vector<Knot> spine;

    float length() const { return end - start; }
    float girth() const { return area / std::max(length(), 1e-20F); }
};

/// A patch seen from its base.
struct PatchLimbs {
    std::vector<PlantLimb> list;
    std::vector<std::uint32_t> of_point;
    std::vector<float> distances;
};

/// Splits a patch wherever the points beyond some distance fall apart. The limbs have no spines yet.
PatchLimbs split_at_forks(const Patch& patch, const Paths& paths);

} // namespace wingbeat
