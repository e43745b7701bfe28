#pragma once

// Collapsing edges cannot make a leaf or a feather less than a card. Fewer of them can.

#include "baker/lod/welded.h"

namespace wingbeat {

/// The model's loose pieces.
struct LoosePieces {
    std::vector<std::uint32_t> of_point;
    std::vector<std::uint32_t> order; ///< Those that may go, the least missed first.
    std::size_t count = 0;
};

LoosePieces find_loose_pieces(const Welded& model);

/// Drops whole pieces until at most `triangles` are left, or only those that must stay. Each mesh keeps one.
void thin_out(const Welded& model, const LoosePieces& pieces, std::size_t triangles,
              std::vector<std::uint32_t>& corners);

} // namespace wingbeat
