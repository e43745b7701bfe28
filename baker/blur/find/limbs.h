#pragma once

#include "baker/blur/find/body.h"
#include "baker/blur/find/figure.h"

namespace wingbeat {

/// A piece of the surface that moves on the rest: a wing, a feather, a rotor, a leg, a tail.
struct Limb {
    std::size_t first = 0; ///< Its triangles are Limbs::order from `first` up to `last`.
    std::size_t last = 0;
    int root = world_node;   ///< The node that carries it all, if it was cut at a joint.
    int parent = world_node; ///< The node that it moves on.
    float area = 0;
    float creature_size = 0; ///< The diagonal of the creature or machine that it is on.
    float creature_area = 0;
};

inline bool contains(const Limb& outer, const Limb& inner) {
    return outer.first <= inner.first && inner.last <= outer.last;
}

/// Two limbs either share no triangle, or one holds the other, and then it comes first.
struct Limbs {
    std::vector<std::uint32_t> order;
    std::vector<Limb> list;

    std::span<const std::uint32_t> triangles(const Limb& limb) const {
        return std::span(order).subspan(limb.first, limb.last - limb.first);
    }
};

/// One limb for each node that moves on its parent, with all that it carries.
Limbs cut_at_joints(const Scene& scene, const Clip& clip, const Figure& figure);

/// For motion that no tree of joints explains, such as morph targets: one limb around each peak of `sweeps`, among the
/// allowed triangles.
Limbs cut_at_valleys(const Figure& figure, const std::vector<float>& sweeps, const std::vector<bool>& allowed);

} // namespace wingbeat
