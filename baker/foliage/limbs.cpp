#include "baker/foliage/limbs.h"

#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>

namespace wingbeat {
namespace {

/// Whether each limb faces mostly two opposite ways, in each third of its length. A frond with a thickness does.
std::vector<bool> find_blades(const Patch& patch, const PatchLimbs& limbs) {
    constexpr int thirds = 3, fewest_triangles = 8;
    std::vector<glm::dmat3> normals(thirds * limbs.list.size(), glm::dmat3(0));
    std::vector<int> counts(limbs.list.size());
    for (const glm::uvec3 corners : patch.triangles) {
        const std::uint32_t index = limbs.of_point[corners.x];
        const PlantLimb& limb = limbs.list[index];
        const glm::vec3 origin = patch.points[corners.x];
        const glm::dvec3 normal = glm::cross(patch.points[corners.y] - origin, patch.points[corners.z] - origin);
        const float middle = (limbs.distances[corners.x] + limbs.distances[corners.y] + limbs.distances[corners.z]) / 3;
        const float along = std::clamp((middle - limb.start) / std::max(limb.length(), 1e-20F), 0.0F, 0.999F);
        normals[thirds * index + static_cast<int>(thirds * along)] +=
            glm::outerProduct(normal, normal) / std::max(glm::length(normal), 1e-60);
        ++counts[index];
    }
    std::vector<bool> blades;
    for (std::size_t limb = 0; limb < counts.size(); ++limb) {
        double aligned = 0, area = 0;
        for (const glm::dmat3& sum : std::span(normals).subspan(thirds * limb, thirds)) {
            const glm::dmat3 squared = sum * sum;
            const double own = std::max(sum[0][0] + sum[1][1] + sum[2][2], 1e-60);
            aligned += (squared[0][0] + squared[1][1] + squared[2][2]) / own;
            area += own;
        }
        blades.push_back(counts[limb] >= fewest_triangles && aligned > 0.62 * area);
    }
    return blades;
}

/// A sheet has two open edges along its length, and a tube none.
void find_sheets(const Patch& patch, PatchLimbs& limbs) {
    const std::vector<bool> blades = find_blades(patch, limbs);
    std::vector<float> open(limbs.list.size());
    for (const glm::uvec2 edge : patch.rim) {
        const float a = limbs.distances[edge.x], b = limbs.distances[edge.y];
        open[limbs.of_point[a > b ? edge.x : edge.y]] += std::abs(a - b);
    }
    for (std::size_t i = 0; i < open.size(); ++i)
        limbs.list[i].sheet = patch.flat || blades[i] || open[i] > 1.3F * limbs.list[i].length();
}

/// The lobes of a leaf are not leaves of their own.
void join_lobes(PatchLimbs& limbs) {
    std::vector<bool> kept(limbs.list.size());
    for (std::size_t i = kept.size(); i-- > 0;) {
        const PlantLimb& limb = limbs.list[i];
        kept[i] = kept[i] || limb.parent < 0 || !limb.sheet || !limbs.list[limb.parent].sheet;
        if (kept[i] && limb.parent >= 0)
            kept[limb.parent] = true;
    }
    std::vector<PlantLimb> list;
    std::vector<int> places;
    for (PlantLimb limb : limbs.list) {
        limb.parent = limb.parent < 0 ? -1 : places[limb.parent];
        if (kept[places.size()]) {
            places.push_back(static_cast<int>(list.size()));
            list.push_back(limb);
            continue;
        }
        PlantLimb& leaf = list[places.emplace_back(limb.parent)];
        leaf.area += limb.area;
        leaf.tip = limb.end > leaf.end ? limb.tip : leaf.tip;
        leaf.end = std::max(leaf.end, limb.end);
    }
    limbs.list = std::move(list);
    for (std::uint32_t& limb : limbs.of_point)
        limb = places[limb];
}

/// The moments of a cut through a limb, about its tip.
struct Cut {
    double length = 0, square = 0;
    glm::dvec3 sum{0};

    void add(glm::dvec3 a, glm::dvec3 b) {
        const double span = glm::distance(a, b);
        length += span;
        sum += span * (a + b) / 2.0;
        square += span * (glm::dot(a, a) + glm::dot(a, b) + glm::dot(b, b)) / 3;
    }
};

float cut_distance(const PlantLimb& limb, std::size_t cut, std::size_t count) {
    return limb.start + limb.length() * (static_cast<float>(cut) + 0.5F) / static_cast<float>(count);
}

/// Cuts each limb at even distances.
std::vector<std::vector<Cut>> cut_limbs(const Patch& patch, const PatchLimbs& limbs) {
    std::vector<std::size_t> points(limbs.list.size());
    for (const std::uint32_t limb : limbs.of_point)
        ++points[limb];
    std::vector<std::vector<Cut>> cuts;
    cuts.reserve(points.size());
    for (const std::size_t count : points)
        cuts.emplace_back(std::clamp<std::size_t>(count / 3, 4, 32));

    const auto distance = [&](std::uint32_t point) { return limbs.distances[point]; };
    for (const glm::uvec3 triangle : patch.triangles) {
        std::array corners = {triangle.x, triangle.y, triangle.z};
        std::ranges::sort(corners, {}, distance);
        const auto [low, middle, high] = corners;
        const PlantLimb& limb = limbs.list[limbs.of_point[high]];
        std::vector<Cut>& own = cuts[limbs.of_point[high]];
        for (std::size_t cut = 0; cut < own.size(); ++cut) {
            const float at = cut_distance(limb, cut, own.size());
            const auto crossing = [&](std::uint32_t a, std::uint32_t b) {
                return glm::mix(patch.points[a], patch.points[b], (at - distance(a)) / (distance(b) - distance(a))) -
                       patch.points[limb.tip];
            };
            if (distance(low) <= at && at < distance(high))
                own[cut].add(crossing(low, high),
                             at < distance(middle) ? crossing(low, middle) : crossing(middle, high));
        }
    }
    return cuts;
}

/// For each root, the middle of the base's points that it grows from.
std::vector<glm::vec4> sum_bases(const Patch& patch, const PatchLimbs& limbs) {
    std::vector<glm::vec4> sums(limbs.list.size(), glm::vec4(0));
    for (std::uint32_t point = 0; point < patch.points.size(); ++point) {
        if (limbs.distances[point] > 0)
            continue;
        std::vector<std::uint32_t> counted;
        for (const std::uint32_t neighbour : patch.neighbours(point))
            if (const std::uint32_t limb = limbs.of_point[neighbour];
                limbs.distances[neighbour] > 0 && std::ranges::count(counted, limb) == 0)
                sums[counted.emplace_back(limb)] += glm::vec4(patch.points[point], 1);
    }
    return sums;
}

void add_spines(const Patch& patch, PatchLimbs& limbs) {
    const std::vector<std::vector<Cut>> cuts = cut_limbs(patch, limbs);
    const std::vector<glm::vec4> bases = sum_bases(patch, limbs);
    for (std::size_t index = 0; index < cuts.size(); ++index) {
        PlantLimb& limb = limbs.list[index];
        std::vector<Knot>& spine = limb.spine;
        const glm::vec3 tip = patch.points[limb.tip];
        for (std::size_t i = 0; i < cuts[index].size(); ++i)
            if (const Cut& cut = cuts[index][i]; cut.length > 0) {
                const glm::dvec3 centre = cut.sum / cut.length;
                const double radius = std::sqrt(std::max(cut.square / cut.length - glm::dot(centre, centre), 0.0));
                spine.push_back(
                    {tip + glm::vec3(centre), static_cast<float>(radius), cut_distance(limb, i, cuts[index].size())});
            }
        if (limb.parent < 0 && bases[index].w > 0)
            spine.insert(spine.begin(),
                         {glm::vec3(bases[index]) / bases[index].w, spine.empty() ? 0 : spine[0].radius, 0});
        if (spine.size() < 2) {
            spine.resize(2, {tip, 0, limb.end});
            continue;
        }
        const Knot last = spine.back(), before = spine[spine.size() - 2];
        const float beyond = (limb.end - last.distance) / (last.distance - before.distance);
        spine.push_back({last.centre + beyond * (last.centre - before.centre), last.radius, limb.end});
    }
}

} // namespace

PatchLimbs trace_limbs(const Patch& patch, const PointIds& base, Forks forks) {
    const Paths paths = walk_from(patch, base);
    const std::uint32_t tip = paths.farthest();
    PatchLimbs limbs = forks == Forks::split
                           ? split_at_forks(patch, paths)
                           : PatchLimbs{{{.end = paths.distances[tip], .tip = tip, .area = patch.area}},
                                        std::vector<std::uint32_t>(patch.points.size()),
                                        paths.distances};
    find_sheets(patch, limbs);
    join_lobes(limbs);
    add_spines(patch, limbs);
    return limbs;
}

Knot nearest_between(const Knot& from, const Knot& to, glm::vec3 point) {
    const glm::vec3 span = to.centre - from.centre;
    const float fraction =
        std::clamp(glm::dot(point - from.centre, span) / std::max(glm::dot(span, span), 1e-30F), 0.0F, 1.0F);
    return {from.centre + fraction * span, std::lerp(from.radius, to.radius, fraction),
            std::lerp(from.distance, to.distance, fraction)};
}

Knot nearest_on_spine(const PlantLimb& limb, glm::vec3 point) {
    Knot best = limb.spine.front();
    for (std::size_t i = 1; i < limb.spine.size(); ++i)
        if (const Knot knot = nearest_between(limb.spine[i - 1], limb.spine[i], point);
            glm::distance(knot.centre, point) < glm::distance(best.centre, point))
            best = knot;
    return best;
}

Knot find_weld(const PlantLimb& limb, const PlantLimb& parent) {
    constexpr int steps = 48;
    const glm::vec3 first = limb.spine.front().centre, onward = limb.spine[(limb.spine.size() + 1) / 3].centre - first;
    const glm::vec3 backward = -onward / std::max(glm::length(onward), 1e-30F);
    Knot best = nearest_on_spine(parent, first);
    float least_miss = glm::distance(best.centre, first);
    const float reach = 4 * least_miss;
    for (int step = 1; step <= steps; ++step) {
        const float back = reach * static_cast<float>(step) / steps;
        const Knot knot = nearest_on_spine(parent, first + back * backward);
        // Of two places that it passes equally well, the nearer is the safer.
        if (const float miss = glm::distance(knot.centre, first + back * backward) + 0.1F * back; miss < least_miss) {
            least_miss = miss;
            best = knot;
        }
    }
    return best;
}

} // namespace wingbeat
