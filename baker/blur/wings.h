#pragma once

#include "baker/blur/rhythm.h"
#include "baker/blur/sweeps.h"

namespace wingbeat {

/// Limbs that beat as one: a wing with its feathers, or a rotor with its blades.
struct Wing {
    std::vector<std::uint32_t> triangles; ///< Indices into Sweeps::triangles.
    std::uint32_t tip = 0;                ///< The vertex that sweeps farthest.
    Rhythm rhythm;
    float area = 0;
    float speed = 0; ///< The tip's highest, in metres a second.
};

/// Judges the allowed triangles by how far they sweep against their own size. With `forced`, all that move count.
std::vector<Wing> find_wings(const Job& job, const Clip& clip, int body, const Sweeps& sweeps,
                             const std::vector<bool>& allowed, bool forced);

} // namespace wingbeat
