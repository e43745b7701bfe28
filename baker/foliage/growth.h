#pragma once

#include "baker/foliage/attach.h"
#include "baker/foliage/touches.h"

namespace wingbeat {

/// What each patch grows from.
struct Parentage {
    std::vector<Contact> contacts;
    std::vector<std::uint32_t> order; ///< Parents first.
};

/// Starts from what stands on the ground, or on a still patch, and works outward. A proposed parent is kept where it
/// can be reached that way; any other patch hangs from what it touches, or else from what is nearest.
/// The patches past the last outline are still.
Parentage grow_from_ground(std::span<const Patch> patches, std::span<const Outline> outlines,
                           std::span<const Contact> proposed, const Touches& touches, const Box& model);

} // namespace wingbeat
