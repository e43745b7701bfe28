#include "baker/scene/cache/stored.h"

#include "baker/scene/binary_file.h"
#include "baker/scene/import_limits.h"
#include "baker/scene/problems.h"

#include <numeric>

namespace wingbeat {
namespace {

template <typename Number>
std::vector<glm::vec3> read_points(BinaryFile& file, std::uint64_t offset, std::endian order,
                                   std::span<const std::uint32_t> points) {
    constexpr std::size_t stride = 3 * sizeof(Number);
    constexpr std::uint32_t longest_gap = 1024; // Reading past as many costs what another read does.
    std::vector<glm::vec3> positions(points.size());
    for (std::size_t next = 0; next < points.size();) {
        std::size_t end = next + 1;
        while (end < points.size() && points[end] - points[end - 1] <= longest_gap)
            ++end;
        const std::size_t first = points[next];
        const Bytes run = file.read(offset + stride * first, stride * (points[end - 1] - first + 1));
        for (; next < end; ++next)
            for (int axis = 0; axis < 3; ++axis) {
                const auto value =
                    number_at<Number>(&run[stride * (points[next] - first) + axis * sizeof(Number)], order);
                // What a float cannot hold is refused along with NaNs.
                positions[next][axis] = std::abs(value) < 1e30F ? static_cast<float>(value) : HUGE_VALF;
            }
    }
    return positions;
}

} // namespace

PointCache stream_cache(StoredCache stored) {
    PointCache cache{stored.name, stored.points};
    check_limit(stored.points, limits::corners, "points in a cache");
    for (const StoredSample& sample : stored.samples) {
        if (!(std::abs(sample.time) < limits::clip_seconds) ||
            (!cache.times.empty() && sample.time <= cache.times.back()))
            fail(Fault::input, "the times of cache '{}' do not rise. Export it again.", stored.name);
        cache.times.push_back(sample.time);
    }
    if (cache.times.empty())
        fail(Fault::input, "cache '{}' has no samples. Export it again, with a range of frames.", stored.name);
    for (std::filesystem::path& file : stored.files)
        file = std::filesystem::absolute(file);
    cache.read = [source = std::make_shared<const StoredCache>(std::move(stored))](
                     std::size_t index, std::span<const std::uint32_t> points) {
        const StoredSample& sample = source->samples[index];
        BinaryFile file(source->files[sample.file]);
        return (sample.doubles ? read_points<double> : read_points<float>)(file, sample.offset, source->order, points);
    };
    return cache;
}

void require_points(const PointCache& cache, std::size_t points, std::string_view mesh) {
    if (cache.points != points)
        fail(Fault::input,
             "cache '{}' has {} points, and mesh '{}' has {}. Export both from the same mesh, with the same modifiers "
             "and smoothing.",
             cache.name, cache.points, mesh, points);
}

void fail_on_topology(std::string_view mesh, double time, double frame_rate) {
    fail(Fault::input,
         "the topology of '{}' changes at {}, and a vertex animation texture needs the same points and faces "
         "throughout. Remesh or fracture it once, before it moves, or export only the earlier frames.",
         mesh, frame_rate > 0 ? fmt::format("frame {:.6g}", time * frame_rate) : fmt::format("{:.6g} s", time));
}

std::vector<glm::vec3> read_sample(const PointCache& cache, std::size_t sample) {
    std::vector<std::uint32_t> all(cache.points);
    std::iota(all.begin(), all.end(), 0);
    return cache.read(sample, all);
}

} // namespace wingbeat
