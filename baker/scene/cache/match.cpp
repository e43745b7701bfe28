#include "baker/scene/cache/match.h"

#include "baker/scene/cache/stored.h"
#include "baker/scene/fbx/animation.h"
#include "base/box.h"
#include "base/pick.h"

#include <glm/matrix.hpp>

#include <algorithm>

namespace wingbeat {
namespace {

float extent_of_points(const std::vector<glm::vec3>& points) {
    Box box;
    for (const glm::vec3& point : points)
        box.add(point);
    return std::max(box.diagonal(), 1e-30F);
}

/// The mesh's own space first. Blender turns a .pc2 to Y up and writes an .mdd in the world; LightWave mirrors.
std::vector<CacheMatch> likely_spaces(const Scene& scene, const CacheTarget& target) {
    const glm::dmat3 turns[] = {glm::dmat3(1),
                                {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
                                {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}},
                                {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}},
                                {{1, 0, 0}, {0, 1, 0}, {0, 0, -1}}};
    std::vector<CacheMatch> spaces;
    for (const glm::dmat3& turn : turns)
        spaces.push_back({.to_mesh = glm::dmat4(turn)});
    const glm::dmat4 placed = scene.rest.nodes[target.holder.node] * target.holder.bind;
    if (glm::determinant(placed) == 0)
        return spaces;
    for (const glm::dmat3& turn : turns)
        spaces.push_back({.to_mesh = glm::inverse(placed) * glm::dmat4(turn), .in_world = true});
    if (scene.fbx_rig)
        spaces.push_back({.to_mesh = glm::inverse(placed) * scene.fbx_rig->to_world, .in_world = true});
    return spaces;
}

/// The mesh was exported at some frame, most often the first or the last.
CacheMatch closest_space(std::vector<CacheMatch> spaces, const CacheTarget& target, const PointCache& cache,
                         const std::vector<std::uint32_t>& points) {
    const std::size_t last = cache.times.size() - 1;
    const std::size_t steps = std::min(last, std::max<std::size_t>((std::size_t{1} << 24) / cache.points, 2));
    const std::size_t stride = points.size() / 256 + 1;
    const double size = extent_of_points(target.positions);
    for (CacheMatch& space : spaces)
        space.misfit = HUGE_VAL;
    for (std::size_t step = 0; step <= steps; ++step) {
        const std::vector<glm::vec3> sample = read_sample(cache, step == 0 ? 0 : last * step / steps);
        for (CacheMatch& space : spaces) {
            double worst = 0;
            for (std::size_t i = 0; i < points.size(); i += stride)
                worst = std::max(worst, glm::distance(space.to_mesh * glm::dvec4(sample[points[i]], 1),
                                                      glm::dvec4(target.positions[i], 1)));
            space.misfit = std::min(space.misfit, worst / size);
        }
    }
    const auto exact = std::ranges::find_if(spaces, &CacheMatch::is_exact);
    CacheMatch match = exact != spaces.end() ? *exact : spaces[0];
    match.turned = !match.is_exact() && std::ranges::min(spaces, {}, &CacheMatch::misfit).misfit < match.misfit / 4;
    match.points = points;
    return match;
}

/// Points in another order tie far corners together.
bool is_scrambled(const CacheTarget& target, const std::vector<glm::vec3>& cached) {
    const auto edges = [&](const std::vector<glm::vec3>& positions) {
        double length = 0;
        for (std::size_t i = 0; i < target.indices.size(); ++i)
            length += glm::distance(positions[target.indices[i]], positions[target.indices[i / 3 * 3 + (i + 1) % 3]]);
        return length / extent_of_points(positions);
    };
    return edges(cached) > 2.5 * edges(target.positions);
}

constexpr glm::vec3 skew(0.2763F, 0.5421F, 0.7936F); // Along no row of a grid.

/// A cache's first sample, sorted along `skew` to be searched.
struct PlaceIndex {
    std::vector<glm::vec3> places;
    std::vector<glm::vec3> later;
    float reach = 0;
    std::vector<std::pair<float, std::uint32_t>> order;
};

PlaceIndex index_places(const PointCache& cache, const std::vector<glm::vec3>& first) {
    PlaceIndex index{first, read_sample(cache, cache.times.size() * 5 / 8), 1e-4F * extent_of_points(first)};
    for (std::uint32_t point = 0; point < first.size(); ++point)
        if (const float along = glm::dot(first[point], skew); std::isfinite(along))
            index.order.emplace_back(along, point);
    std::sort(index.order.begin(), index.order.end());
    return index;
}

/// The point at each of the target's positions. Empty if one has none, or has two that later part.
std::vector<std::uint32_t> points_by_place(const CacheTarget& target, const PlaceIndex& index,
                                           const glm::dmat4& to_places) {
    const auto& [places, later, reach, order] = index;
    std::vector<std::uint32_t> points;
    for (const glm::vec3& position : target.positions) {
        const glm::vec3 sought(to_places * glm::dvec4(position, 1));
        const float along = glm::dot(sought, skew);
        std::vector<std::pair<float, std::uint32_t>> near_by;
        for (auto next = std::lower_bound(order.begin(), order.end(), std::pair(along - reach, 0U));
             next != order.end() && next->first <= along + reach; ++next)
            if (const float distance = glm::distance(places[next->second], sought); distance <= reach)
                near_by.emplace_back(distance, next->second);
        if (near_by.empty())
            return {};
        const auto [least, point] = std::ranges::min(near_by);
        for (const auto& [distance, other] : near_by)
            if (distance <= least + reach / 50 && glm::distance(later[other], later[point]) > 10 * reach)
                return {};
        points.push_back(point);
    }
    return points;
}

} // namespace

std::optional<CacheMatch> match_cache(const Scene& scene, const CacheTarget& target, const PointCache& cache) {
    const std::vector<CacheMatch> spaces = likely_spaces(scene, target);
    const std::vector<glm::vec3> first = read_sample(cache, 0);
    std::optional<CacheMatch> in_order;
    if (target.point_count == cache.points && !is_scrambled(target, pick(first, target.points)))
        in_order = closest_space(spaces, target, cache, target.points);
    if (in_order && in_order->is_exact())
        return in_order;
    const PlaceIndex index = index_places(cache, first);
    for (CacheMatch space : spaces)
        if (space.points = points_by_place(target, index, glm::inverse(space.to_mesh)); !space.points.empty())
            return space;
    return in_order;
}

} // namespace wingbeat
