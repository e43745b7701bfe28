#pragma once

#include "baker/blur/find/piece.h"

namespace wingbeat {

struct Verdict {
    float score = 0;     ///< Over 0 for a wing or a rotor. Within 1 of 0 is a close call.
    std::string reasons; ///< The weightiest on the winning side, for the artist.
};

/// Weighs the evidence that a piece is a wing or a rotor.
Verdict judge(const Piece& piece);

} // namespace wingbeat
