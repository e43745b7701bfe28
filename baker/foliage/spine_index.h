#pragma once

#include "baker/foliage/forks.h"

#include <functional>

namespace wingbeat {

/// A piece of a spine, between two knots.
struct SpineSegment {
    Knot from, to;
    std::uint32_t patch = 0, limb = 0;
    double rank = 0; ///< Searches can skip all below some rank.
};

/// A bounding-volume hierarchy over segments.
struct SpineIndex {
    struct Node {
        Box box;
        double top_rank = 0;
        std::uint32_t first = 0, count = 0; ///< Segments.
        std::uint32_t children = 0;         ///< The first of two, or 0.
    };
    std::vector<SpineSegment> segments;
    std::vector<Node> nodes;
};

SpineIndex index_spines(std::vector<SpineSegment> segments);

/// Visits the segments above `rank` whose surface may be within `range` of `point`, roughly the nearest first.
/// `visit` returns the range from then on.
void search_spines(const SpineIndex& index, glm::vec3 point, double rank, float range,
                   const std::function<float(const SpineSegment&)>& visit);

} // namespace wingbeat
