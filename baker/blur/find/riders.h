#pragma once

#include "baker/blur/find/piece.h"

namespace wingbeat {

/// Gathers pieces into wings. Each wing is a list of indices that starts with one of `leaders`, followed by the pieces
/// that lie on it and move with it, such as loose feathers. A leader that rides on another starts no wing.
std::vector<std::vector<std::size_t>> gather_riders(const Pieces& pieces, std::vector<std::size_t> leaders);

} // namespace wingbeat
