#pragma once

#include <glm/vec3.hpp>

#include <vector>

namespace wingbeat {

/// A place on a curve, with two unit vectors square to the curve and to each other.
struct Station {
    glm::dvec3 position{0};
    glm::dvec3 across{0};
    glm::dvec3 normal{0};
    std::size_t span = 0; ///< The last control point at or before it.
};

struct Curve {
    std::vector<Station> stations; ///< Evenly spaced, from end to end.
    double length = 0;
};

/// A smooth curve through two or more points, of which no neighbours coincide. Its normal is as near `facing` as can
/// be where the curve is squarest to that, and does not twist from there.
Curve curve_through(const std::vector<glm::dvec3>& points, glm::dvec3 facing);

/// The place at a fraction of the length, from 0 to 1.
Station station_at(const Curve& curve, double fraction);

} // namespace wingbeat
