#pragma once

#include "baker/scene/scene.h"

#include <set>

namespace wingbeat {

/// An animation file, without its meshes.
struct AnimationFile {
    Scene scene; ///< Its poses have one morph weight for each shape, which is 1 where the shape is fully on.
    std::set<std::uint32_t> moved_nodes;               ///< By any clip.
    std::vector<std::set<std::uint32_t>> moved_shapes; ///< By clip.
    bool is_fbx = false;
};

/// Adds the clips to a model. A node with a namesake there goes where that one goes, and any other follows its parent.
/// `label` names the file in warnings.
void add_separate_clips(Scene& scene, const AnimationFile& motion, std::string_view label);

} // namespace wingbeat
