#pragma once

// A cache file does not say which mesh it is for, nor in which axes and order its points are.

#include "baker/scene/scene.h"

namespace wingbeat {

/// The meshes of one node, which a cache would move.
struct CacheTarget {
    std::vector<Mesh*> meshes;
    Joint holder;
    std::vector<glm::vec3> positions;   ///< Of all their vertices, one mesh after another.
    std::vector<std::uint32_t> indices; ///< Into those.
    std::vector<std::uint32_t> points;  ///< The file's numbers of those; empty if it has none.
    std::size_t point_count = 0;
};

struct CacheMatch {
    std::vector<std::uint32_t> points; ///< For each of the target's positions.
    glm::dmat4 to_mesh{1};
    bool in_world = false; ///< The cache holds the node's motion too.
    double misfit = 0;     ///< How far the closest sample is from the mesh, over its size. Near 0 it is certain.
    bool turned = false;   ///< It is taken in the mesh's axes, though others fit much better.

    bool is_exact() const { return misfit < 2e-4; }
};

/// Takes the points in the file's order if they fit so, or else by where they are in the first sample. Empty if the
/// cache is not this target's.
std::optional<CacheMatch> match_cache(const Scene& scene, const CacheTarget& target, const PointCache& cache);

} // namespace wingbeat
