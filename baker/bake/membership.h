#pragma once

#include "baker/blur/find/beats.h"
#include "baker/vat/encode/layout.h"

namespace wingbeat {

/// Triangles are labelled by the part that they belong to in each clip, or -1.
struct Membership {
    TriangleLabels labels;
    std::vector<std::vector<int>> parts_of_label;
};

Membership label_triangles(const Scene& scene, const std::vector<std::vector<Beat>>& beats);

} // namespace wingbeat
