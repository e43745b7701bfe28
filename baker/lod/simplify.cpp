// meshoptimizer weighs one pose. So it is given the most bent one, and its result is measured in all of them. The
// pose that fared worst is mixed in, which shows it those bends too; then the points that still stray are pinned.
// Where that stops short of a level's count, each way of giving something up is tried, and the least harmful is taken.

#include "baker/lod/simplify.h"

#include "baker/lod/clusters.h"
#include "baker/lod/surface_distance.h"
#include "baker/lod/thinning.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <numeric>

namespace wingbeat {
namespace {

/// Small models get many tries at each level, and large ones, whose errors are small anyway, few.
constexpr std::size_t triangle_budget = 100'000, most_mixes = 6, most_pinnings = 20;

/// The first level's collapses stop at this fraction of the model's size, and each later one at twice the last's.
constexpr float first_error_cap = 0.02F;

/// An error under this fraction of the model's size is not worth another try.
constexpr float negligible_fraction = 0.0002F;

/// A point has strayed if its error is over this fraction of the worst.
constexpr float stray_fraction = 0.6F;

std::vector<Triangle> point_triangles(const Welded& model, std::span<const std::uint32_t> corners) {
    std::vector<Triangle> triangles(corners.size() / 3);
    for (std::size_t corner = 0; corner < corners.size(); ++corner)
        triangles[corner / 3][corner % 3] = model.point_of[corners[corner]];
    return triangles;
}

glm::vec3 area_of(const Triangle& triangle, const std::vector<glm::vec3>& pose) {
    return glm::cross(pose[triangle[1]] - pose[triangle[0]], pose[triangle[2]] - pose[triangle[0]]);
}

/// About the sum over the points of their edges' length times the angle of the bend there.
double bend_of(std::span<const Triangle> triangles, const std::vector<glm::vec3>& pose) {
    std::vector<glm::vec4> sums(pose.size(), glm::vec4(0));
    for (const Triangle& triangle : triangles) {
        const glm::vec3 area = area_of(triangle, pose);
        for (const std::uint32_t point : triangle)
            sums[point] += glm::vec4(area, glm::length(area));
    }
    double bend = 0;
    for (const glm::vec4& sum : sums)
        bend += std::sqrt(std::max(sum.w - glm::length(glm::vec3(sum)), 0.0F));
    return bend;
}

std::vector<std::size_t> most_bent_first(const Welded& model, std::span<const Triangle> triangles) {
    std::vector<double> bends;
    bends.reserve(model.poses.size());
    for (const std::vector<glm::vec3>& pose : model.poses)
        bends.push_back(bend_of(triangles, pose));
    std::vector<std::size_t> order(bends.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t pose) { return bends[pose]; });
    return order;
}

/// A point where three islands of paint meet cannot move. Crossing between islands smears a texture, so they are given
/// up only where most points are of that kind, as when each face picks its colour from a palette.
Seams choose_seams(const Welded& model) {
    std::vector<int> islands(model.poses[0].size());
    for (std::size_t vertex = 0; vertex < model.point_of.size(); ++vertex)
        islands[model.point_of[vertex]] += model.alike_in_paint[vertex] == vertex;
    const auto stuck = std::ranges::count_if(islands, [](int count) { return count > 2; });
    return 2 * stuck > std::ssize(islands) ? Seams::meshes : Seams::paint;
}

struct Goal {
    std::size_t triangles = 0;
    std::size_t collapsed = 0; ///< What collapses aim at. They leave more where cards must keep their outlines.
    float error_cap = 0;
    Seams seams = Seams::paint;
    bool thins = false;    ///< Then drops loose pieces.
    bool clusters = false; ///< Then merges whatever is near, within each mesh.
};

struct Try {
    std::vector<std::size_t> mix;    ///< The poses whose mean was simplified.
    std::vector<std::uint32_t> pins; ///< Points.
    Simplified result;
    std::size_t worst_pose = 0;
    std::vector<std::uint32_t> strays; ///< The points to blame for its error, the worst first.
};

struct Simplifier {
    const Welded& model;
    std::vector<Triangle> triangles = point_triangles(model, model.corners);
    std::vector<std::size_t> pose_order = most_bent_first(model, triangles);
    MovingSurface full{triangles, model.poses[pose_order[0]]};
    std::size_t tries = triangle_budget / triangles.size();
    float size = meshopt_simplifyScale(&model.poses[pose_order[0]][0].x, model.poses[0].size(), sizeof(glm::vec3));
    LoosePieces pieces = find_loose_pieces(model);

    /// meshoptimizer joins vertices whose positions are equal, so points that only touch are moved a hair apart.
    std::vector<glm::vec3> distinct_points(std::span<const std::size_t> mix) const {
        std::vector<glm::vec3> points(model.poses[0].size(), glm::vec3(0));
        for (const std::size_t pose : mix)
            for (std::size_t point = 0; point < points.size(); ++point)
                points[point] += model.poses[pose][point] / static_cast<float>(mix.size());
        std::vector<std::uint32_t> place_of(points.size());
        std::vector<float> earlier(meshopt_generateVertexRemap(place_of.data(), nullptr, points.size(), points.data(),
                                                               points.size(), sizeof points[0]));
        for (std::size_t point = 0; point < points.size(); ++point)
            points[point].x += earlier[place_of[point]]++ * 1e-6F * std::max(size, std::abs(points[point].x));
        return points;
    }

    /// Puts back the largest triangle of each mesh that has none.
    void refill_empty_meshes(std::vector<std::uint32_t>& corners, std::size_t pose) const {
        std::vector<bool> drawn(model.first_vertex.size());
        for (const std::uint32_t vertex : corners)
            drawn[model.mesh_of[vertex]] = true;
        std::vector<std::pair<float, std::size_t>> largest(drawn.size(), {-1, 0});
        for (std::size_t i = 0; i < triangles.size(); ++i)
            if (const std::uint32_t mesh = model.mesh_of[model.corners[3 * i]]; !drawn[mesh])
                largest[mesh] = std::max(largest[mesh], {glm::length(area_of(triangles[i], model.poses[pose])), i});
        for (const auto& [area, i] : largest)
            if (area >= 0)
                corners.insert(corners.end(), &model.corners[3 * i], &model.corners[3 * i] + 3);
    }

    Try collapse(const Goal& goal, std::vector<std::size_t> mix, std::vector<std::uint32_t> pins) const {
        // It must see only the vertices that are used: it takes any others in the same place for a seam.
        const std::vector<glm::vec3> points = distinct_points(mix);
        const std::vector<std::uint32_t>& alike = alike_vertices(model, goal.seams);
        std::vector<glm::vec3> positions;
        std::vector<std::uint32_t> used, index_of(alike.size());
        for (std::uint32_t vertex = 0; vertex < alike.size(); ++vertex)
            if (alike[vertex] == vertex) {
                index_of[vertex] = static_cast<std::uint32_t>(used.size());
                used.push_back(vertex);
                positions.push_back(points[model.point_of[vertex]]);
            }
        // That is also how to pin a point before version 0.21: it never moves one where three vertices meet.
        for (const std::uint32_t point : pins)
            positions.insert(positions.end(), 2, points[point]);

        std::vector<std::uint32_t> corners(model.corners.size());
        std::ranges::transform(model.corners, corners.begin(), [&](auto vertex) { return index_of[alike[vertex]]; });
        corners.resize(meshopt_simplify(corners.data(), corners.data(), corners.size(), &positions[0].x,
                                        positions.size(), sizeof positions[0], 3 * goal.collapsed, goal.error_cap, 0,
                                        nullptr));
        for (std::uint32_t& corner : corners)
            corner = used[corner];
        if (goal.thins)
            thin_out(model, pieces, goal.triangles, corners);
        if (goal.clusters && corners.size() > 3 * goal.triangles)
            corners = clustered(model, corners, points, goal.triangles);
        refill_empty_meshes(corners, mix[0]);
        return {std::move(mix), std::move(pins), {std::move(corners), goal.seams}};
    }

    /// Measures from the points that were dropped to the new surface, and from the middles of the new triangles to the
    /// full one, which finds those that bridge a gap.
    void measure(Try& attempt) {
        const std::vector<Triangle> kept = point_triangles(model, attempt.result.corners);
        MovingSurface coarse(kept, model.poses[pose_order[0]]);
        std::vector<bool> is_dropped(model.poses[0].size(), true);
        for (const Triangle& triangle : kept)
            for (const std::uint32_t point : triangle)
                is_dropped[point] = false;

        std::vector<float> errors(is_dropped.size());
        std::vector<std::uint32_t> near_point(errors.size()), near_middle(kept.size());
        float worst = 0;
        const auto distance = [&](const MovingSurface& surface, glm::vec3 from, std::uint32_t& nearest) {
            const float found = surface.distance(from, std::max(stray_fraction * worst, 1e-6F * size), nearest);
            worst = std::max(worst, found);
            return found;
        };
        for (const std::size_t index : pose_order) {
            const std::vector<glm::vec3>& pose = model.poses[index];
            const float worst_before = worst;
            coarse.move_to(pose);
            full.move_to(pose);
            for (std::size_t point = 0; point < pose.size(); ++point)
                if (is_dropped[point])
                    errors[point] = std::max(errors[point], distance(coarse, pose[point], near_point[point]));
            for (std::size_t i = 0; i < kept.size(); ++i) {
                const glm::vec3 middle = (pose[kept[i][0]] + pose[kept[i][1]] + pose[kept[i][2]]) / 3.0F;
                const float error = distance(full, middle, near_middle[i]);
                if (error <= stray_fraction * worst)
                    continue;
                const Triangle& under = full.triangle(near_middle[i]);
                if (const auto point = std::ranges::find_if(under, [&](auto p) { return bool{is_dropped[p]}; });
                    point != under.end())
                    errors[*point] = std::max(errors[*point], error);
            }
            if (worst > worst_before)
                attempt.worst_pose = index;
        }
        attempt.result.error = worst;
        for (std::uint32_t point = 0; point < errors.size(); ++point)
            if (errors[point] > stray_fraction * worst)
                attempt.strays.push_back(point);
        std::ranges::stable_sort(attempt.strays, std::greater(), [&](std::uint32_t point) { return errors[point]; });
    }

    Try mix_poses(const Goal& goal) {
        Try best = collapse(goal, {pose_order[0]}, model.card_corners);
        measure(best);
        Try last = best;
        for (std::size_t round = 0; round < std::clamp<std::size_t>(tries / 2, 1, most_mixes); ++round) {
            if (last.mix == std::vector{last.worst_pose} || last.result.error < negligible_fraction * size)
                break;
            last.mix.push_back(last.worst_pose);
            last = collapse(goal, last.mix, last.pins);
            measure(last);
            if (cost(last, goal) < cost(best, goal))
                best = last;
        }
        return best;
    }

    /// Error falls with the number of triangles, so any over the goal must more than pay for themselves.
    double cost(const Try& attempt, const Goal& goal) const {
        const double over =
            static_cast<double>(attempt.result.corners.size()) / static_cast<double>(3 * goal.triangles);
        // One that stops short is worse than any that does not, as it would cost nothing by doing nothing.
        const double shortfall = attempt.result.corners.size() > 3 * most_for(goal) ? 1e6 * over : 0;
        return shortfall + attempt.result.error / std::max(size, 1e-20F) * std::pow(std::max(over, 1.0), 4);
    }

    static std::size_t most_for(const Goal& goal) { return goal.triangles + goal.triangles / 20 + 1; }

    /// The goal as it is if that can be reached, or else with whatever must be given up.
    Goal within_reach(const Goal& goal) {
        if (collapse(goal, {pose_order[0]}, model.card_corners).result.corners.size() <= 3 * most_for(goal))
            return goal;
        // The error sees neither lost paint, a crack nor a mangled card, so those count extra.
        std::vector<std::pair<Goal, double>> ways;
        // With cards in the way, collapses that go as far as they may eat up all the rest.
        const std::vector<float> caps = tries > 0
                                            ? std::vector{goal.error_cap / 16, goal.error_cap / 4, goal.error_cap, 1.0F}
                                            : std::vector{goal.error_cap / 8, 1.0F};
        for (const Seams seams : {Seams::paint, Seams::meshes})
            for (const float cap : caps)
                if (seams >= goal.seams)
                    ways.push_back(
                        {{goal.triangles, goal.collapsed, cap, seams, true}, seams == goal.seams ? 1 : 1.25});
        for (const bool thins : {false, true})
            ways.push_back({{goal.triangles, goal.collapsed, goal.error_cap, Seams::meshes, thins, true},
                            model.card_corners.empty() ? 2.0 : 20.0});
        for (auto& [way, harm] : ways) {
            Try attempt = collapse(way, {pose_order[0]}, model.card_corners);
            measure(attempt);
            attempt.result.error *= static_cast<float>(harm);
            harm = cost(attempt, goal);
        }
        return std::ranges::min(ways, {}, [](const auto& way) { return way.second; }).first;
    }

    Simplified reach(const Goal& goal) {
        Try last = mix_poses(goal), best = last;
        const std::size_t most_new_pins = goal.triangles / 32 + 1;
        for (std::size_t round = 0; round < std::min(tries, most_pinnings); ++round) {
            if (last.result.error < negligible_fraction * size)
                break;
            const std::size_t stride = (last.strays.size() + most_new_pins - 1) / most_new_pins;
            for (std::size_t i = 0; i < last.strays.size(); i += stride)
                last.pins.push_back(last.strays[i]);
            last = collapse(goal, last.mix, last.pins);
            measure(last);
            if (cost(last, goal) < cost(best, goal))
                best = last;
        }
        return std::move(best.result);
    }
};

} // namespace

std::vector<Simplified> simplify_levels(const Welded& model, int count) {
    Simplifier simplifier{model};
    // Cards keep their outlines, and the rest of the model must not pay for that.
    const std::size_t fixed = std::min(model.card_corners.size() / 2, simplifier.triangles.size());
    Goal goal{simplifier.triangles.size(), simplifier.triangles.size(), first_error_cap, choose_seams(model)};
    std::vector<Simplified> levels;
    for (int level = 0; level < count; ++level, goal.error_cap *= 2) {
        goal.triangles = std::max<std::size_t>(goal.triangles / 2, 1);
        goal.collapsed = std::max<std::size_t>((goal.collapsed + fixed) / 2, 1);
        Simplified simplified = simplifier.reach(simplifier.within_reach(goal));
        if (!levels.empty() && simplified.corners.size() >= levels.back().corners.size())
            simplified = levels.back();
        levels.push_back(std::move(simplified));
    }
    return levels;
}

} // namespace wingbeat
