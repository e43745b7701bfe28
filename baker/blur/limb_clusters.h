#pragma once

#include "baker/blur/limbs.h"
#include "baker/blur/rhythm.h"

namespace wingbeat {

/// A limb that may be part of a wing, with its paths as the body sees them.
struct TracedLimb {
    Limb limb;
    Trail tip;
    Trail arm;
    Trail middle;
    float turn = 0;
    float roll = 0; ///< The turning of its normal. A feather that lies along the hinge has no other.
    bool beats = false;
    bool may_be_small = false; ///< It spins, or was asked for.
};

/// Indices of candidates that stay together, around at least one that beats.
std::vector<std::vector<std::uint32_t>> cluster_limbs(const std::vector<TracedLimb>& candidates, const Sweeps& sweeps);

} // namespace wingbeat
