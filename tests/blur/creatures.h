#pragma once

// Walkers, swimmers and flyers, put together from rods and sheets.

#include "baker/blur/find/beats.h"

#include <set>

namespace wingbeat::test {

enum class Gait { none, walk, bound };

/// A trunk 1 m along Z with a nodding head, which bobs with each cycle, and what else it has.
struct Anatomy {
    bool wings = false; ///< Each bends at a wrist.
    bool arms = false;  ///< They flap as wings do.
    bool fins = false;  ///< A flat tail that wags, and a pair that beats as wings do.
    Gait legs = Gait::none;
    bool tail = false;
    bool ears = false; ///< Flat, and they flap.
    int cycles = 1;    ///< In the clip of one second.
};

/// Each limb is one mesh on each of its nodes, and has a plain name such as "left wing".
Scene creature(const Anatomy& anatomy);

enum class Rigging { tree, flattened, morphs };

/// The same meshes and motion, as another exporter might write them.
Scene exported(Scene scene, Rigging rigging, bool keeps_names);

/// A closed cylinder.
Geometry rod(glm::vec3 start, glm::vec3 along, float radius);

using Names = std::set<std::string>;

/// The names of the nodes whose meshes are blurred.
Names carriers_of(const Scene& scene, const std::vector<Beat>& beats);

} // namespace wingbeat::test
