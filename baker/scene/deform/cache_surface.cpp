#include "baker/scene/deform/cache_surface.h"

#include "baker/scene/mesh/weld.h"
#include "base/error.h"
#include "base/golden.h"
#include "base/pick.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <numeric>

namespace wingbeat {
namespace {

void join_fans(const std::vector<Mesh*>& meshes, CacheSurface& surface) {
    std::vector<glm::vec3> points, normals;
    for (const Mesh* mesh : meshes) {
        for (const std::uint32_t point : mesh->points)
            points.emplace_back(point >> 16, point & 0xFFFF, 0);
        normals.insert(normals.end(), mesh->geometry.normals.begin(), mesh->geometry.normals.end());
    }
    const std::vector<std::uint32_t> fans = number_alike(points, normals);
    surface.fan_starts.resize(fans.size() + 1);
    auto next = fans.begin();
    for (Mesh* mesh : meshes) {
        mesh->fans.assign(next, next + std::ssize(mesh->points));
        next += std::ssize(mesh->points);
        for (const std::uint32_t vertex : mesh->geometry.indices)
            ++surface.fan_starts[mesh->fans[vertex] + 1];
    }
    std::partial_sum(surface.fan_starts.begin(), surface.fan_starts.end(), surface.fan_starts.begin());
    surface.rims.resize(surface.fan_starts.back());
    std::vector<std::uint32_t> places = surface.fan_starts;
    for (const Mesh* mesh : meshes) {
        const std::vector<std::uint32_t>& indices = mesh->geometry.indices;
        for (std::size_t corner = 0; corner < indices.size(); ++corner) {
            const auto onward = [&](std::size_t by) {
                return mesh->points[indices[corner / 3 * 3 + (corner + by) % 3]];
            };
            surface.rims[places[mesh->fans[indices[corner]]]++] = {onward(1), onward(2)};
        }
    }
}

void find_moving_points(const PointCache& cache, CacheSurface& surface) {
    constexpr float far_beyond_any_model = 1e12F;
    std::vector<std::uint8_t> moves(cache.points);
    for (std::size_t sample = 0; sample < cache.times.size(); ++sample) {
        const std::vector<glm::vec3> positions = cache.read(sample, surface.used);
        for (std::size_t i = 0; i < positions.size(); ++i) {
            if (!(glm::dot(positions[i], positions[i]) < far_beyond_any_model * far_beyond_any_model))
                fail(
                    Fault::input,
                    "cache '{}' sends point {} to infinity or NaN at {:.6g} s. Repair the simulation and export again.",
                    cache.name, surface.used[i], cache.times[sample]);
            moves[surface.used[i]] |= positions[i] != surface.rest[surface.used[i]];
        }
    }
    surface.moves.assign(moves.begin(), moves.end());
}

} // namespace

void trace_cache_surface(Scene& scene, std::size_t cache) {
    std::vector<Mesh*> meshes;
    for (Mesh& mesh : scene.meshes)
        if (mesh.cache == static_cast<int>(cache))
            meshes.push_back(&mesh);
    CacheSurface surface{.rest = std::vector(scene.caches[cache].points, glm::vec3(0))};
    for (const Mesh* mesh : meshes) {
        for (std::size_t vertex = 0; vertex < mesh->points.size(); ++vertex)
            surface.rest[mesh->points[vertex]] = mesh->geometry.positions[vertex];
        surface.used.insert(surface.used.end(), mesh->points.begin(), mesh->points.end());
    }
    std::ranges::sort(surface.used);
    surface.used.erase(std::unique(surface.used.begin(), surface.used.end()), surface.used.end());
    join_fans(meshes, surface);
    find_moving_points(scene.caches[cache], surface);
    scene.caches[cache].surface = std::make_shared<const CacheSurface>(std::move(surface));
}

std::vector<glm::vec3> blended_points(const PointCache& cache, const CacheBlend& blend,
                                      std::span<const std::uint32_t> points) {
    std::vector<glm::vec3> positions = pick(cache.surface->rest, points);
    for (const CacheTerm& term : blend) {
        const std::vector<glm::vec3> sample = cache.read(term.sample, points);
        for (std::size_t i = 0; i < points.size(); ++i)
            positions[i] += term.weight * (sample[i] - cache.surface->rest[points[i]]);
    }
    return positions;
}

std::vector<std::uint32_t> some_points(const PointCache& cache, std::size_t count) {
    const std::vector<std::uint32_t>& used = cache.surface->used;
    if (used.size() <= count)
        return used;
    std::vector<std::uint32_t> points;
    for (std::size_t i = 0; i < count; ++i) {
        const double place =
            (static_cast<double>(i) + golden_fraction(static_cast<double>(i))) / static_cast<double>(count);
        points.push_back(used[static_cast<std::size_t>(place * static_cast<double>(used.size()))]);
    }
    return points;
}

} // namespace wingbeat
