#pragma once

// What the dense and basis encodings store of a vertex: its offset from the mesh, and the turn of its tangent frame.

#include "baker/vat/study/vertices.h"
#include "base/box.h"

namespace wingbeat {

/// One block's signals for `rows` times from `first_row` on, laid out like Samples.
struct Signals {
    std::size_t block = 0;
    std::size_t first_row = 0;
    std::uint32_t rows = 0;
    gpu::Buffer offsets;   ///< From the origin.
    gpu::Buffer rotations; ///< Quaternions, each on the side of the one before.
};

/// The step of a dense turn's codes: a twentieth of a degree, which leaves the files small.
constexpr float dense_turn_step = 1.0F / 2048;

/// Codes come in tiles of all the rows of this many vertices, so that a thread writes to one stretch of memory.
constexpr std::size_t code_tile_width = 32;

struct Ranges {
    Box offsets;
    Box positions;
};

Ranges measure_ranges(const Job& job, const VertexBlocks& blocks, const Clip& clip, std::span<const double> times);

/// With a `step` the signals are texels of codes, as the dense encoding has them, and `offsets` holds each offset and
/// then its turn, in tiles. With none they are vec4s, and the turns are less the identity.
Ranges sample_signals(const Job& job, const VertexBlocks& blocks, const Clip& clip, std::span<const double> times,
                      glm::vec3 origin, float step, const std::function<void(const Signals&)>& sink);

} // namespace wingbeat
