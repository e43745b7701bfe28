#pragma once

// An animation texel holds four whole numbers, each in the bits of a half that is never a NaN, an infinity or a
// denormal. That is 15.9 bits a channel, where a half's own value has 11.

#include "formats/bake.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace wingbeat {

constexpr int largest_code = 30720;     ///< A half has 30 normal exponents, of 1,024 values each.
constexpr int largest_denormal = 0x3FF; ///< As bits. Code 1 is the half after it.
constexpr int sign_bit = 0x8000;

/// Two small whole numbers share a code as `pair_base * high + low`.
constexpr float pair_base = 247;

/// Rounds each channel to a code.
inline void write_codes(std::uint16_t* texel, glm::dvec4 values) {
    for (int channel = 0; channel < 4; ++channel) {
        const long size = std::lround(std::fmin(std::abs(values[channel]), largest_code));
        texel[channel] = static_cast<std::uint16_t>(
            size == 0 ? 0 : (size + largest_denormal) | (values[channel] < 0 ? sign_bit : 0));
    }
}

inline glm::vec4 read_codes(const std::uint16_t* texel) {
    glm::vec4 codes;
    for (int channel = 0; channel < 4; ++channel)
        codes[channel] = static_cast<float>(std::max((texel[channel] & 0x7FFF) - largest_denormal, 0) *
                                            (texel[channel] & sign_bit ? -1 : 1));
    return codes;
}

inline void append_codes(std::vector<std::uint16_t>& halves, glm::dvec4 values) {
    halves.resize(halves.size() + 4);
    write_codes(&halves[halves.size() - 4], values);
}

/// The number of the texel that would be appended next.
inline std::uint32_t next_texel(const std::vector<std::uint16_t>& halves) {
    return static_cast<std::uint32_t>(halves.size() / 4);
}

/// The step at which codes reach `largest`. It is never zero.
inline float step_for(double largest) {
    return static_cast<float>(std::fmax(largest, 1e-15) / (largest_code - 1));
}

/// A power of two at which so many texels fit a square, and waste little of their last row.
inline int width_for(std::size_t texels) {
    return static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::ceil(std::sqrt(static_cast<double>(texels))))));
}

/// Pads a run of texels to whole rows.
inline DataTexture fold_texels(std::string file, std::vector<std::uint16_t> halves, int width) {
    const std::size_t row = std::size_t{4} * width, height = std::max<std::size_t>((halves.size() + row - 1) / row, 1);
    halves.resize(row * height);
    return {std::move(file), width, static_cast<int>(height), std::move(halves)};
}

} // namespace wingbeat
