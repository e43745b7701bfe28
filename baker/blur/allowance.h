#pragma once

#include <cstddef>

namespace wingbeat {

/// What one tier of one part may take.
struct Allowance {
    std::size_t bytes = 0;
    int largest_side = 4096; ///< Of its texture.
};

} // namespace wingbeat
