#pragma once

#include "baker/foliage/surface.h"

namespace wingbeat {

/// A bone or node that carries triangles, with the bones that continue it along one branch.
struct Chain {
    glm::vec3 head{0};
    int parent = -1;
};

struct Chains {
    std::vector<Chain> list;
    std::vector<std::uint32_t> of_triangle;
};

Chains find_chains(const Scene& scene, const WeldedModel& model);

} // namespace wingbeat
