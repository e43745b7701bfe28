#pragma once

#include <cmath>
#include <numbers>
#include <random>

namespace wingbeat {

constexpr double full_turn = 2 * std::numbers::pi;

/// Random numbers that are the same with every standard library, which its distributions are not.
struct Dice {
    explicit Dice(std::initializer_list<std::uint32_t> seeds) {
        std::seed_seq sequence(seeds);
        engine.seed(sequence);
    }

    double between(double least, double most) {
        return std::lerp(least, most, std::ldexp(static_cast<double>(engine()), -32));
    }

    std::mt19937 engine;
};

} // namespace wingbeat
