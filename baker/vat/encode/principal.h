#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace wingbeat {

/// Curves over time, of unit length and at right angles, whose sums come closest to some signals.
struct Principal {
    std::vector<float> curves; ///< Row by row; zero where the signals need fewer.

    /// With the first 0, 4, 8... curves, each vertex's miss in each row, at the given rank among them.
    std::vector<float> misses;
};

/// `signals` has `rows` rows of four numbers a vertex. `count` is a multiple of four. `rank` runs from 0 to 1.
Principal principal_curves(std::span<const float> signals, std::size_t rows, std::size_t count, double rank);

} // namespace wingbeat
