#pragma once

#include "baker/blur/find/wings.h"

namespace wingbeat {

enum class StillEdge { left_sharp, blurred };

/// The wing that some pieces make, led by the first. It is empty if none of their allowed triangles moves.
Wing outline_wing(const Job& job, const Clip& clip, const Figure& figure, const Limbs& limbs,
                  const std::vector<const Piece*>& members, const std::vector<bool>& allowed, StillEdge edge);

/// The name of the bone or mesh that an artist would know a piece by.
std::string name_of(const Scene& scene, const Figure& figure, const Piece& piece);

} // namespace wingbeat
