#pragma once

// Plants whose hierarchy is known because they are grown from it.

#include "baker/scene/scene.h"
#include "formats/plant.h"

namespace wingbeat::test {

enum class Rigging { none, nodes, bones, bone_chains };

struct Growth {
    unsigned seed = 1;
    std::vector<int> children = {7, 3, 4}; ///< Of each level. The last are leaves.
    bool welded = false;                   ///< Each branch grows out of a hole in its parent.
    Rigging rigging = Rigging::none;       ///< Leaves never have bones.
    float curve = 0.4F;                    ///< Radians from a branch's root to its tip.
    float leaf_width = 0.5F;               ///< As a fraction of its length.
    int sides = 6, rings = 12;
};

struct Grown {
    Scene scene;
    std::vector<Element> elements;
};

/// A tree 6 m high.
Grown tree(const Growth& growth = {});

/// Arching blades 0.3 to 0.5 m long, on ground that rises by `slope` along X.
Grown grass(int blades, unsigned seed = 1, float slope = 0);

/// The fraction of the true elements that have a found one within 5% of their length, with the right parent and axis.
double share_right(const std::vector<Element>& found, const std::vector<Element>& truth);

} // namespace wingbeat::test
