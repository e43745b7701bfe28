#include "baker/foliage/ends.h"

#include <glm/matrix.hpp>

#include <algorithm>

namespace wingbeat {
namespace {

/// The direction in which triangles spread most, turned away from `origin`.
glm::dvec3 long_axis(const Patch& patch, std::span<const glm::uvec3> triangles, glm::vec3 origin) {
    glm::dmat3 spread(0);
    glm::dvec3 mean(0);
    double total = 1e-60;
    for (const glm::uvec3 corners : triangles) {
        const glm::dvec3 a = patch.points[corners.x] - origin, b = patch.points[corners.y] - origin,
                         c = patch.points[corners.z] - origin;
        const double area = glm::length(glm::cross(b - a, c - a));
        // The edges' midpoints integrate a quadratic over a triangle exactly.
        for (const glm::dvec3 middle : {(a + b) / 2.0, (b + c) / 2.0, (c + a) / 2.0}) {
            spread += area * glm::outerProduct(middle, middle);
            mean += area * middle;
            total += area;
        }
    }
    mean /= total;
    spread = spread / total - glm::outerProduct(mean, mean);
    // Squaring leaves only the largest eigenvector.
    for (int squaring = 0; squaring < 6; ++squaring) {
        spread /= std::max(spread[0][0] + spread[1][1] + spread[2][2], 1e-60);
        spread *= spread;
    }
    const glm::dvec3 axis = spread * mean;
    return axis / std::max(glm::length(axis), 1e-60);
}

End end_of(const Patch& patch, PointIds points, float doubt) {
    glm::dvec3 sum(0);
    for (const std::uint32_t point : points)
        sum += patch.points[point];
    const glm::vec3 centre = sum / static_cast<double>(points.size());
    return {std::move(points), centre, doubt};
}

} // namespace

End end_around(const Patch& patch, std::uint32_t tip, const PlantLimb& limb) {
    const std::vector<float> distances = walk_from(patch, {tip}).distances;
    // Enough of the limb to show its direction, and not so much that it curves.
    float reach = 3 * limb.girth();
    if (reach > limb.length() / 2)
        reach = limb.length();
    std::vector<glm::uvec3> close;
    PointIds points;
    for (const glm::uvec3 corners : patch.triangles)
        if (std::min({distances[corners.x], distances[corners.y], distances[corners.z]}) <= reach) {
            close.push_back(corners);
            points.insert(points.end(), {corners.x, corners.y, corners.z});
        }
    std::ranges::sort(points);
    points.erase(std::unique(points.begin(), points.end()), points.end());

    const glm::vec3 axis = long_axis(patch, close, patch.points[tip]);
    const auto depth = [&](std::uint32_t point) { return glm::dot(patch.points[point] - patch.points[tip], axis); };
    const float deepest = depth(std::ranges::min(points, {}, depth)) +
                          std::min((limb.sheet ? 0.12F : 0.2F) * limb.girth(), 0.05F * limb.length());
    std::erase_if(points, [&](std::uint32_t point) { return depth(point) > deepest; });
    return end_of(patch, std::move(points), 0);
}

std::vector<End> rim_ends(const Patch& patch) {
    constexpr std::size_t most_edges = 16;
    constexpr float doubt = 0.02F;
    std::vector<End> ends;
    PointIds corners;
    for (std::size_t i = 0; i < patch.rim.size(); i += (patch.rim.size() + most_edges - 1) / most_edges) {
        ends.push_back(end_of(patch, {patch.rim[i].x, patch.rim[i].y}, doubt));
        corners.insert(corners.end(), {patch.rim[i].x, patch.rim[i].y});
    }
    std::ranges::sort(corners);
    for (std::size_t i = 0; i < corners.size(); ++i)
        if (i == 0 || corners[i] != corners[i - 1])
            ends.push_back(end_of(patch, {corners[i]}, doubt));
    return ends;
}

PointIds points_below(const Patch& patch, float height) {
    PointIds points;
    for (std::uint32_t point = 0; point < patch.points.size(); ++point)
        if (patch.points[point].y <= height)
            points.push_back(point);
    return points;
}

} // namespace wingbeat
