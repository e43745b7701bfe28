#include "baker/blur/rhythm.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace wingbeat {
namespace {

float square(glm::vec3 vector) {
    return glm::dot(vector, vector);
}

/// A whole number of periods, if that is close: a loop's beats divide it exactly.
double snap(double period, double tolerance) {
    const double count = std::round(1 / period);
    return count >= 1 && std::abs(count * period - 1) < tolerance ? 1 / count : period;
}

/// A spin keeps turning one way about one axis, with the arm well away from that axis.
std::optional<Rhythm> find_spin(const Trail& arm) {
    glm::vec3 net(0);
    float gross = 0;
    for (std::size_t i = 1; i < arm.size(); ++i) {
        net += glm::cross(arm[i - 1], arm[i]);
        gross += glm::length(glm::cross(arm[i - 1], arm[i]));
    }
    if (glm::length(net) <= 0.8F * gross)
        return std::nullopt;
    const glm::vec3 axis = glm::normalize(net);
    const auto across = [&](glm::vec3 vector) { return vector - axis * glm::dot(vector, axis); };
    double angle = 0;
    for (std::size_t i = 1; i < arm.size(); ++i) {
        const glm::vec3 from = across(arm[i - 1]), to = across(arm[i]);
        if (square(to) < 0.6F * square(arm[i]))
            return std::nullopt;
        angle += std::atan2(glm::dot(glm::cross(from, to), axis), glm::dot(from, to));
    }
    if (angle < 0.3)
        return std::nullopt;
    return Rhythm{true, snap(2 * std::numbers::pi / angle, 0.002), axis};
}

/// The mean squared difference between the path and itself `lag` samples later.
double mismatch(const Trail& path, std::size_t lag) {
    double sum = 0;
    for (std::size_t i = lag; i < path.size(); ++i)
        sum += square(path[i] - path[i - lag]);
    return sum / static_cast<double>(path.size() - lag);
}

/// The first deep dip in the mismatch, as in de Cheveigne and Kawahara's YIN. 0 if there is none.
double find_repeat(const Trail& path) {
    const std::size_t longest = path.size() * 9 / 10;
    std::vector<double> mismatches(longest + 1);
    double running = 0;
    for (std::size_t lag = 1; lag <= longest; ++lag) {
        running += mismatches[lag] = mismatch(path, lag);
        if (lag < 4)
            continue;
        const double before = mismatches[lag - 2], at = mismatches[lag - 1], after = mismatches[lag];
        // Real beats differ a little. Where less than one overlaps the next, only a close match is evidence.
        const double allowed = 10 * lag <= 6 * path.size() ? 0.35 : 0.01;
        if (at < before && at <= after && at < allowed * running / static_cast<double>(lag)) {
            const double offset = 0.5 * (before - after) / (before - 2 * at + after);
            return (static_cast<double>(lag - 1) + offset) / static_cast<double>(path.size() - 1);
        }
    }
    return 0;
}

} // namespace

glm::vec3 longest_chord(const Trail& path) {
    const auto farthest = [&](glm::vec3 from) {
        return *std::max_element(path.begin(), path.end(),
                                 [&](glm::vec3 a, glm::vec3 b) { return square(a - from) < square(b - from); });
    };
    const glm::vec3 end = farthest(path.front());
    return farthest(end) - end;
}

std::optional<Rhythm> find_rhythm(const Trail& arm) {
    const glm::vec3 stroke = longest_chord(arm);
    if (square(stroke) == 0)
        return std::nullopt;
    if (const std::optional<Rhythm> spin = find_spin(arm))
        return spin;
    const float gap = glm::distance(arm.front(), arm.back()) / glm::length(stroke);
    if (const double period = find_repeat(arm); period > 0)
        return Rhythm{false, gap < 0.02F ? snap(period, 0.15) : period, glm::normalize(stroke)};
    // Many exports leave out a loop's last frame, so one beat may end a little short of its start.
    // A path many strokes long is not one beat, but motion with no rhythm.
    float length = 0;
    for (std::size_t i = 1; i < arm.size(); ++i)
        length += glm::distance(arm[i], arm[i - 1]);
    if (gap < 0.3F && length < 5 * glm::length(stroke))
        return Rhythm{false, 1, glm::normalize(stroke)};
    return std::nullopt;
}

} // namespace wingbeat
