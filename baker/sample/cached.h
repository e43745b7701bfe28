#pragma once

// Streams the caches' samples to the device, for the few poses of one dispatch. skin.glsl gives the layout.

#include "baker/sample/poses.h"
#include "baker/sample/rig.h"

namespace wingbeat {

enum class Channels { positions, with_tangent_frames };

/// The vertices of a rig that one cache moves, with the points that they need of it.
struct CacheStream {
    struct Vertex {
        std::uint32_t place = 0; ///< In the rig.
        std::uint32_t point = 0; ///< In `points`.
        std::uint32_t first_rim = 0;
        std::uint32_t end_rim = 0;
        glm::vec3 normal{0}, tangent{0};
        glm::vec3 fan_normal{0}, fan_tangent{0}; ///< The same, in the axes of its fan.
    };
    struct Rim {
        glm::uvec2 points{0};
        glm::vec4 flat{0}; ///< Where both lie at rest, in the plane of the fan.
    };

    std::uint32_t cache = 0;
    std::vector<std::uint32_t> points;
    std::vector<glm::vec3> rest;
    std::vector<Vertex> vertices;
    std::vector<Rim> rims;
};

/// One for each cache that moves any of the vertices, in the order that they first do.
std::vector<CacheStream> open_streams(const Scene& scene, std::span<const SourceVertex> vertices);

struct CachedPoses {
    std::uint32_t count = 0; ///< As many of those asked for as fit a small buffer, and at least one.
    std::uint32_t terms = 0;
    std::uint32_t plane = 0;
    gpu::Buffer texels;
};

CachedPoses upload_cached(const Job& job, const Rig& rig, std::span<const std::vector<CacheBlend>> poses,
                          Channels channels);

} // namespace wingbeat
