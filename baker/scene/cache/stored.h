#pragma once

#include "baker/scene/scene.h"

#include <bit>

namespace wingbeat {

/// Where a file holds X, Y and Z of every point, one point after another.
struct StoredSample {
    double time = 0;
    std::uint32_t file = 0;
    std::uint64_t offset = 0;
    bool doubles = false;
};

struct StoredCache {
    std::string name;
    std::vector<std::filesystem::path> files;
    std::endian order = std::endian::little;
    std::size_t points = 0;
    std::vector<StoredSample> samples;
};

/// A cache that reads the files as it is played. Fails unless there are samples, and their times rise.
PointCache stream_cache(StoredCache stored);

/// Fails unless the cache has as many points as the mesh that it is for.
void require_points(const PointCache& cache, std::size_t points, std::string_view mesh);

/// `frame_rate` is 0 if it is not known.
[[noreturn]] void fail_on_topology(std::string_view mesh, double time, double frame_rate);

/// Every point of a sample.
std::vector<glm::vec3> read_sample(const PointCache& cache, std::size_t sample);

} // namespace wingbeat
