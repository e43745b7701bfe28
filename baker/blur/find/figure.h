#pragma once

#include "baker/sample/rig.h"

namespace wingbeat {

struct SourceTriangle {
    std::uint32_t mesh = 0;
    std::uint32_t triangle = 0;
};

/// All of a scene's meshes as one, posed at a clip's start.
struct Figure {
    std::vector<SourceVertex> vertices; ///< As all_vertices() gives them.
    std::vector<glm::vec3> positions;
    std::vector<SourceTriangle> sources;
    std::vector<glm::uvec3> triangles;
    std::vector<float> areas;
    std::vector<std::uint32_t> carriers; ///< The node that moves each triangle most.
};

Figure pose_figure(const Job& job, const Clip& clip);

/// Up to `count` of some triangles, spread evenly over their area, each with the fraction of it that it stands for.
std::vector<std::pair<std::uint32_t, float>> spread_by_area(const Figure& figure,
                                                            std::span<const std::uint32_t> triangles, int count);

} // namespace wingbeat
