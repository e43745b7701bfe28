#include "baker/blur/find/rhythm.h"

#include <glm/gtc/quaternion.hpp>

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

glm::dquat orientation_of(glm::dvec3 arm, glm::dvec3 across) {
    const glm::dvec3 normal = glm::cross(arm, across);
    if (glm::length(normal) == 0)
        return {1, 0, 0, 0};
    return glm::quat_cast(
        glm::dmat3(glm::normalize(arm), glm::normalize(glm::cross(normal, arm)), glm::normalize(normal)));
}

/// A spin keeps turning one way about one axis. A wing whose tip draws a circle does not: it turns back as it goes.
std::optional<Rhythm> find_spin(const Trail& arm, const Trail& across) {
    constexpr double one_way = 0.9; // The net turn over all turning; a rotor that wobbles on its mast keeps 0.99.
    constexpr double still = 1e-4;  // Radians a step: the noise of floats.
    glm::dvec3 net(0);
    double gross = 0, fastest = 0;
    std::size_t first = 0, last = 0; // Many exports hold still for their first frame.
    for (std::size_t i = 1; i < arm.size(); ++i) {
        glm::dquat step = orientation_of(arm[i], across[i]) * glm::conjugate(orientation_of(arm[i - 1], across[i - 1]));
        step = step.w < 0 ? -step : step;
        const glm::dvec3 sine(step.x, step.y, step.z);
        const double angle = 2 * std::atan2(glm::length(sine), step.w);
        // A loop that jumps back to its start on its last key still spins.
        if (angle < still || (i + 1 == arm.size() && glm::dot(sine, net) < 0))
            continue;
        net += angle * glm::normalize(sine);
        gross += angle;
        first = first == 0 ? i : first;
        last = i;
        fastest = std::max(fastest, angle);
    }
    const double angle = glm::length(net);
    if (angle <= one_way * gross || angle < 0.3) // A sixteen-bladed fan may be keyed over just 0.39 radians.
        return std::nullopt;
    const auto steps = static_cast<double>(arm.size() - 1);
    const double turning = static_cast<double>(last + 1 - first) / steps;
    return Rhythm{true, snap(2 * std::numbers::pi / angle * turning, 0.002), glm::normalize(net),
                  static_cast<float>(angle / fastest / steps), static_cast<float>(angle / (2 * std::numbers::pi))};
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

/// The median time between strokes, for beats that come in bursts or change pace. 0 if there are under three.
double count_strokes(const Trail& path, glm::vec3 stroke) {
    std::vector<float> heights;
    for (const glm::vec3& point : path)
        heights.push_back(glm::dot(point, stroke) / square(stroke));
    // A stroke is a rise, after a fall, each of a third of the widest.
    std::vector<double> gaps;
    float extreme = heights[0];
    bool rising = false;
    for (std::size_t i = 0, last = 0; i < heights.size(); ++i) {
        extreme = rising ? std::max(extreme, heights[i]) : std::min(extreme, heights[i]);
        if (std::abs(heights[i] - extreme) < 1.0F / 3)
            continue;
        extreme = heights[i];
        rising = !rising;
        if (rising && last > 0)
            gaps.push_back(static_cast<double>(i - last) / static_cast<double>(heights.size() - 1));
        last = rising ? i : last;
    }
    std::ranges::sort(gaps);
    return gaps.size() < 2 ? 0 : gaps[(gaps.size() - 1) / 2];
}

} // namespace

std::size_t trail_steps(const Clip& clip) {
    return std::clamp<std::size_t>(2 * clip.key_times.size(), 509, 4093);
}

double trail_time(const Clip& clip, std::size_t step) {
    return clip.duration * (static_cast<double>(step) / static_cast<double>(trail_steps(clip)));
}

glm::vec3 longest_chord(const Trail& path) {
    const auto farthest = [&](glm::vec3 from) {
        return *std::max_element(path.begin(), path.end(),
                                 [&](glm::vec3 a, glm::vec3 b) { return square(a - from) < square(b - from); });
    };
    const glm::vec3 end = farthest(path.front());
    return farthest(end) - end;
}

float swing_angle(const Trail& arm) {
    float length = 1e-20F;
    for (const glm::vec3& vector : arm)
        length = std::max(length, glm::length(vector));
    return glm::degrees(2 * std::asin(std::min(glm::length(longest_chord(arm)) / (2 * length), 1.0F)));
}

std::optional<Rhythm> find_rhythm(const Trail& arm, const Trail& across) {
    const glm::vec3 stroke = longest_chord(arm);
    if (square(stroke) == 0)
        return std::nullopt;
    if (const std::optional<Rhythm> spin = find_spin(arm, across))
        return spin;
    const float gap = glm::distance(arm.front(), arm.back()) / glm::length(stroke);
    // A clip of bursts may repeat as a whole, but the beat is what repeats within a burst.
    const double repeat = find_repeat(arm), counted = count_strokes(arm, stroke);
    if (counted > 0 && (repeat == 0 || repeat > 2.5 * counted))
        return Rhythm{false, counted, glm::normalize(stroke)};
    if (repeat > 0)
        return Rhythm{false, gap < 0.02F ? snap(repeat, 0.15) : repeat, glm::normalize(stroke)};
    // Many exports leave out a loop's last frame, so one beat may end a little short of its start.
    // A path many strokes long is not one beat, but motion with no rhythm.
    float length = 0;
    for (std::size_t i = 1; i < arm.size(); ++i)
        length += glm::distance(arm[i], arm[i - 1]);
    if (gap < 0.3F && length < 5 * glm::length(stroke))
        return Rhythm{.period = 1, .axis = glm::normalize(stroke), .repeats = gap < 0.02F};
    return std::nullopt;
}

} // namespace wingbeat
