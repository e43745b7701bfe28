#pragma once

#include "baker/ribbon/course.h"

namespace wingbeat {

/// A strip is simulated as a chain of this many links, whatever its segments.
constexpr std::size_t strip_links = 8;

/// The end of a link, at rest.
struct Bead {
    glm::dvec3 position{0};
    glm::dvec3 across{0};
    glm::dvec3 normal{0};
    std::uint32_t carrier = 0; ///< A node of the body.
};

struct Strip {
    Geometry geometry; ///< Its third UV set holds metres of freedom, not yet a fraction of the most.
    std::array<Bead, strip_links + 1> beads;
    std::array<double, 2> phases{}; ///< Of its flutter, in turns.
};

/// The strands of one course, and then its fill plane. Each `number` gives another set of them.
std::vector<Strip> make_strips(const Course& course, const Guide& guide, const RibbonOptions& options,
                               std::uint32_t number);

} // namespace wingbeat
