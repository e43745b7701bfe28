#include "baker/ribbon/curve.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

namespace wingbeat {
namespace {

constexpr std::size_t station_count = 257;

/// The slope at each point of the parabola through it and its neighbours, by chord length.
std::vector<glm::dvec3> slopes_at(const std::vector<glm::dvec3>& points) {
    const std::size_t last = points.size() - 1;
    const auto chord = [&](std::size_t span) { return glm::normalize(points[span + 1] - points[span]); };
    std::vector slopes(points.size(), chord(0));
    for (std::size_t i = 1; i < last; ++i) {
        const double before = glm::distance(points[i - 1], points[i]), after = glm::distance(points[i], points[i + 1]);
        slopes[i] = glm::mix(chord(i - 1), chord(i), before / (before + after));
    }
    if (last > 1) {
        slopes[0] = 2.0 * chord(0) - slopes[1];
        slopes[last] = 2.0 * chord(last - 1) - slopes[last - 1];
    }
    return slopes;
}

std::vector<Station> trace(const std::vector<glm::dvec3>& points) {
    constexpr int steps = 64;
    const std::vector<glm::dvec3> slopes = slopes_at(points);
    std::vector<Station> path;
    for (std::size_t span = 0; span + 1 < points.size(); ++span) {
        const double length = glm::distance(points[span], points[span + 1]);
        for (int step = 0; step < steps; ++step) {
            const double t = static_cast<double>(step) / steps;
            path.push_back({.position = glm::mix(points[span], points[span + 1], t * t * (3 - 2 * t)) +
                                        length * t * (1 - t) * ((1 - t) * slopes[span] - t * slopes[span + 1]),
                            .span = span});
        }
    }
    path.push_back({.position = points.back(), .span = points.size() - 1});
    return path;
}

Curve space_evenly(const std::vector<Station>& path) {
    std::vector<double> distances = {0};
    for (std::size_t i = 1; i < path.size(); ++i)
        distances.push_back(distances.back() + glm::distance(path[i - 1].position, path[i].position));
    Curve curve{.length = distances.back()};
    for (std::size_t i = 0; i + 1 < station_count; ++i) {
        const double distance = curve.length * static_cast<double>(i) / (station_count - 1);
        const auto next = static_cast<std::size_t>(std::ranges::upper_bound(distances, distance) - distances.begin());
        const double fraction = (distance - distances[next - 1]) / (distances[next] - distances[next - 1]);
        curve.stations.push_back({.position = glm::mix(path[next - 1].position, path[next].position, fraction),
                                  .span = path[next - 1].span});
    }
    curve.stations.push_back(path.back());
    return curve;
}

/// Sets a station's vectors, with the normal as near `wanted` as its direction allows.
void orient(Station& station, glm::dvec3 along, glm::dvec3 wanted) {
    for (const glm::dvec3& normal : {wanted, glm::dvec3(0, 1, 0), glm::dvec3(1, 0, 0)})
        if (const glm::dvec3 across = glm::cross(normal, along); glm::length(across) > 1e-3) {
            station.across = glm::normalize(across);
            station.normal = glm::cross(along, station.across);
            return;
        }
}

} // namespace

Curve curve_through(const std::vector<glm::dvec3>& points, glm::dvec3 facing) {
    Curve curve = space_evenly(trace(points));
    std::vector<Station>& stations = curve.stations;
    std::vector<glm::dvec3> directions;
    for (std::size_t i = 0; i < station_count; ++i) {
        // One-sided, as the two neighbours of a hairpin's point coincide.
        const std::size_t next = std::min(i + 1, station_count - 1);
        const glm::dvec3 step = stations[next].position - stations[next - 1].position;
        directions.push_back(glm::length(step) > 0 ? glm::normalize(step) : glm::dvec3(1, 0, 0));
    }
    const auto slant = [&](glm::dvec3 direction) { return std::abs(glm::dot(direction, facing)); };
    const auto squarest =
        static_cast<std::size_t>(std::ranges::min_element(directions, {}, slant) - directions.begin());
    orient(stations[squarest], directions[squarest], glm::normalize(facing));
    for (std::size_t i = squarest + 1; i < station_count; ++i)
        orient(stations[i], directions[i], stations[i - 1].normal);
    for (std::size_t i = squarest; i-- > 0;)
        orient(stations[i], directions[i], stations[i + 1].normal);
    return curve;
}

Station station_at(const Curve& curve, double fraction) {
    const double at = std::clamp(fraction, 0.0, 1.0) * (station_count - 1);
    const std::size_t before = std::min(static_cast<std::size_t>(at), station_count - 2);
    const double rest = at - static_cast<double>(before);
    Station station = curve.stations[rest < 0.5 ? before : before + 1];
    station.position = glm::mix(curve.stations[before].position, curve.stations[before + 1].position, rest);
    return station;
}

} // namespace wingbeat
