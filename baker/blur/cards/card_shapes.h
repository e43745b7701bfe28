#pragma once

#include "baker/blur/surface/surface.h"

namespace wingbeat {

struct CardPoint {
    glm::vec3 position{0};
    glm::vec3 wing_normal{0}; ///< Of the wing as it passes, for lighting.
    float phase = 0;          ///< When it passes, in cycles. It does not wrap.
    float fade = 1;           ///< Toward 0 at edges and folds, which must not show.
};

/// A grid of points, column by column. U runs along the columns, with the motion, and V along each.
struct CardShape {
    int rows = 0;
    std::vector<CardPoint> points;
    bool closed = false; ///< A tube, drawn from outside only; else a card, drawn from both sides.
    bool soft = false;   ///< It fades out edge-on.

    int columns() const { return static_cast<int>(points.size()) / rows; }
};

/// For each wing, a figure-eight card down the middle of its path and a tube around each stroke.
std::vector<CardShape> wing_shapes(const BeatSurface& surface, int columns);

/// For each rotor, a disc, and a tube around it that shows edge-on.
std::vector<CardShape> rotor_shapes(const BeatSurface& surface, int repeats, int columns);

} // namespace wingbeat
