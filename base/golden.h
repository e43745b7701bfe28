#pragma once

#include <cmath>

namespace wingbeat {

/// Shares from 0 to 1 that spread evenly however many steps are taken, and never fall into step with a beat.
inline double golden_fraction(double step) {
    constexpr double golden_ratio = 0.6180339887498949;
    return std::fmod(step * golden_ratio, 1.0);
}

} // namespace wingbeat
