#pragma once

// A cache moves points. Its normals turn as the triangles around each point do.

#include "baker/scene/scene.h"

namespace wingbeat {

/// A fan is the triangles that share a point and a normal there, in any of the cache's meshes. So a hard edge stays
/// hard, and a seam of UVs or materials does not show.
struct CacheSurface {
    std::vector<glm::vec3> rest;           ///< For each point; zero for those of no triangle.
    std::vector<std::uint32_t> used;       ///< The points of triangles, rising.
    std::vector<bool> moves;               ///< For each point: whether any sample takes it from its rest.
    std::vector<std::uint32_t> fan_starts; ///< Fan f has rims [fan_starts[f], fan_starts[f + 1]).
    std::vector<glm::uvec2> rims;          ///< The two other points of each of its triangles.

    std::span<const glm::uvec2> fan(std::uint32_t index) const {
        return std::span(rims).subspan(fan_starts[index], fan_starts[index + 1] - fan_starts[index]);
    }
};

/// Gives the cache its surface, and its meshes their fans. It reads every sample, and fails if one is not finite.
void trace_cache_surface(Scene& scene, std::size_t cache);

/// Where a blend puts some points, whose numbers rise.
std::vector<glm::vec3> blended_points(const PointCache& cache, const CacheBlend& blend,
                                      std::span<const std::uint32_t> points);

/// Up to `count` of the points of triangles, from all over.
std::vector<std::uint32_t> some_points(const PointCache& cache, std::size_t count);

} // namespace wingbeat
