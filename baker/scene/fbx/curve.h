#pragma once

#include <cstddef>
#include <vector>

namespace wingbeat::fbx {

/// One side of a key. Its Bezier handle reaches `weight` of the way to the neighbouring key.
struct Tangent {
    double slope = 0; ///< Units a second.
    double weight = 1.0 / 3;
};

struct Key {
    /// How the curve goes on to the next key. `hold_next` takes that key's value straight after this one.
    enum class Interpolation { hold, hold_next, linear, cubic };

    double time = 0; ///< Seconds.
    double value = 0;
    Interpolation interpolation = Interpolation::linear;
    Tangent in;
    Tangent out;
};

/// What a curve does before its first key, or after its last.
struct Extrapolation {
    enum class Mode { hold, slope, repeat, repeat_with_offset, mirror };

    Mode mode = Mode::hold;
    double cycles = -1; ///< How often it repeats before it holds; negative for ever.
};

struct Curve {
    std::vector<Key> keys; ///< At least one, in order of time.
    Extrapolation before;
    Extrapolation after;
};

double value_at(const Curve& curve, double time);

bool is_constant(const Curve& curve);

/// Where a curve has its keys and where it jumps, in no order.
struct CurveTimes {
    std::vector<double> keys;
    std::vector<double> jumps;
    std::size_t repeats_left = 0; ///< How many more keys of repeated cycles may be listed, over all curves.
    bool cut_short = false;       ///< Whether those ran out.
};

/// Lists the curve's times from `start` to `stop`, through its repeated cycles too.
void list_times(const Curve& curve, double start, double stop, CurveTimes& times);

} // namespace wingbeat::fbx
