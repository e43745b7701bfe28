#pragma once

#include "baker/blur/sweeps.h"

#include <map>

namespace wingbeat {

/// A connected patch of surface whose sweep rises to one peak: a wing, a feather, a blade, a tail.
struct Limb {
    std::vector<std::uint32_t> triangles;
    std::uint32_t tip = 0;  ///< The vertex that sweeps farthest.
    std::uint32_t base = 0; ///< The nearest of those that sweep least.
    std::uint32_t middle = 0;
    float area = 0;
    float flatness = 0; ///< The mean squared cosine of its normals with their main axis: 1 for a sheet, 1/2 for a rod.
    float radius = 0;   ///< Around `middle`.

    /// The limbs that it touches, by tip, each with the highest sweep along their border.
    std::map<std::uint32_t, float> saddles;
};

/// Cuts the allowed triangles along the valleys of the sweep. Largest first.
std::vector<Limb> find_limbs(const Sweeps& sweeps, const std::vector<bool>& allowed);

} // namespace wingbeat
