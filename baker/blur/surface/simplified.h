#pragma once

#include "baker/blur/find/beats.h"

namespace wingbeat {

/// Triangles for a whole beat: as few as `enough` where the shape allows, and never more than `most`.
struct TriangleBudget {
    std::size_t enough = 0, most = 0;
};

/// The triangles that one wing has in one mesh.
struct WingPiece {
    std::uint32_t wing = 0, mesh = 0;
    std::vector<std::uint32_t> indices;
};

/// Leaves out inverted hulls, unless a wing has nothing else.
std::vector<WingPiece> simplify_wings(const Scene& scene, const Beat& beat, TriangleBudget budget);

} // namespace wingbeat
