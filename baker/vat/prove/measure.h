#pragma once

#include "baker/gpu/data_texture.h"
#include "baker/vat/study/vertices.h"
#include "formats/shader_parameters.h"

namespace wingbeat {

/// Counts of values, in bins a 32nd of an octave wide.
struct Histogram {
    std::vector<std::uint64_t> counts = std::vector<std::uint64_t>(1024);

    /// The upper edge of the bin that holds the 99th percentile.
    float percentile_99() const;
};

inline float normal_error(const Histogram& degrees) {
    return std::fmin(degrees.percentile_99(), 180.0F);
}

/// How one vertex played.
struct VertexError {
    float worst = 0; ///< Metres.
    float time = 0;
};

/// Playback against its source, summed over any number of measurements.
struct Errors {
    std::vector<VertexError> vertices; ///< In the order measured.
    VertexError overall;
    Box bounds;          ///< Of both.
    Histogram degrees;   ///< The larger angle, of the normal's and the tangent's.
    Histogram distances; ///< Metres.

    float normal() const { return normal_error(degrees); }
};

enum class Detail { positions, with_degrees, with_distances };

/// Plays the blocks' vertices with the runtime shaders at each time, and compares them with `clip`.
void measure_playback(const Job& job, const VertexBlocks& blocks, const Clip& clip, std::span<const double> times,
                      const gpu::Texture& animation, ClipParameters parameters, Detail detail, Errors& errors);

} // namespace wingbeat
