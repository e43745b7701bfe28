#pragma once

#include "formats/wind.h"

#include <vector>

namespace wingbeat {

/// A trunk, branch, twig, leaf or blade.
struct Element {
    glm::vec3 pivot{0};
    glm::vec3 axis{0, 1, 0}; ///< From the pivot toward the tip.
    float length = 0;
    int parent = -1; ///< Parents come before their children.
    int depth = 0;
    PlantLevel level = PlantLevel::trunk;
    float parent_mask = 0; ///< The parent's mask where this grows from it.
    bool solid = false;    ///< A crown or the like, which is as thick as it is long.
    bool doubtful = false; ///< It was joined to what it touches, and not to a branch that it plainly grows from.
};

/// A hierarchy, and each vertex's place in it.
struct Plant {
    std::vector<Element> elements;
    std::vector<std::uint32_t> element_of;
    std::vector<float> masks;  ///< From 0 at its element's root to 1 at the tip.
    std::vector<float> phases; ///< Of its leaf's bunch, from 0 to 1.
    std::vector<bool> still;   ///< A pot, a rock or the ground. Its element is 0, and means nothing.
};

} // namespace wingbeat
