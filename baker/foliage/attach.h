#pragma once

#include "baker/foliage/outline.h"

namespace wingbeat {

/// What a patch grows from, and by which of its ends.
struct Contact {
    std::size_t end = 0;
    int patch = -1; ///< -1 for the ground.
    std::uint32_t limb = 0;
    bool by_bone = false;           ///< The skeleton names this parent.
    std::optional<glm::vec3> touch; ///< Where it is held, if not by that end.
    bool rides = false;             ///< It lies along its parent, and moves as a part of it.
};

/// Proposes for each patch the nearest stouter one as its parent, or the ground. Its bone's parent counts as nearer.
/// No lump is a parent.
std::vector<Contact> attach_patches(std::span<const Patch> patches, std::span<const Outline> outlines,
                                    std::span<const Chain> chains, const Box& model);

} // namespace wingbeat
