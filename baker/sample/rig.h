#pragma once

#include "baker/gpu/resources.h"
#include "baker/sample/job.h"

namespace wingbeat {

struct CacheStream;

struct SourceVertex {
    std::uint32_t mesh = 0;
    std::uint32_t vertex = 0;
};

std::vector<SourceVertex> all_vertices(const Scene& scene);

/// Some of a scene's vertices on the device, with all that deforms them; skin.glsl gives the layout.
struct Rig {
    std::uint32_t count = 0;
    gpu::Buffer vertices;
    gpu::Buffer spans;
    gpu::Buffer influences;
    gpu::Buffer morphs;
    std::uint32_t most_influences = 0;
    std::uint32_t most_morphs = 0;
    bool dual_quaternions = false;
    std::shared_ptr<const std::vector<CacheStream>> streams; ///< Null if no cache moves any.
};

Rig upload_rig(const Job& job, std::span<const SourceVertex> vertices);

/// The most times that one batch can hold, for the rigs of upload_blocks().
constexpr std::size_t most_times_per_batch = 512;

/// Any number of vertices, in order, as rigs of bounded size.
std::vector<Rig> upload_blocks(const Job& job, std::span<const SourceVertex> vertices);

} // namespace wingbeat
