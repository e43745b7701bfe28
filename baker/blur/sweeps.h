#pragma once

#include "baker/sample/rig.h"

namespace wingbeat {

/// How each vertex of a scene moves over a clip, seen from the body. Vertices are in all_vertices() order.
struct Sweeps {
    std::vector<SourceVertex> sources;
    std::vector<glm::uvec3> triangles; ///< Of all meshes, in order.
    std::vector<glm::vec3> starts;     ///< At time 0.
    std::vector<float> lengths;        ///< Between the two farthest points of the path.
    float diagonal = 0;                ///< Of the model at time 0.
};

Sweeps measure_sweeps(const Job& job, const Clip& clip, int body);

} // namespace wingbeat
