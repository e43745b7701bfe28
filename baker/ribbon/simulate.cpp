// Each bead hangs on a damped spring from the place where the bead before would hold it. The chain is linear and acts
// one way, so a loop's settled motion can be solved for, bead by bead, instead of waited for.

#include "baker/ribbon/simulate.h"

#include "baker/ribbon/dice.h"
#include "base/error.h"
#include "base/parallel.h"

#include <glm/gtc/quaternion.hpp>

#include <map>

namespace wingbeat {
namespace {

constexpr double steps_a_second = 120;
constexpr double most_link_steps = 2e7; // Of 12 bytes each.

/// Just above that of the flattest response, so that no link swings wider than the one before.
constexpr double damping_ratio = 0.75;

using Beads = std::array<Bead, strip_links + 1>;
using Path = std::vector<glm::dvec3>; ///< A place at each step, both ends included.

/// From rest to where each carrier has gone, at each step.
using Carriage = std::map<std::uint32_t, std::vector<glm::dmat4>>;

/// A clip's time, evenly divided.
struct Steps {
    double duration = 0;
    std::size_t count = 0;
    bool repeats = false;
};

glm::dvec3 carried(const glm::dmat4& move, glm::dvec3 point) {
    return move * glm::dvec4(point, 1);
}

double length_of(const Beads& beads) {
    double length = 0;
    for (std::size_t i = 1; i < beads.size(); ++i)
        length += glm::distance(beads[i - 1].position, beads[i].position);
    return length;
}

/// Whether every strip's pose ends as it starts, wherever the body has travelled to.
bool ends_as_it_starts(const Carriage& carriage, const std::vector<Strip>& strips) {
    const auto travel = [&](const Bead& bead) {
        const std::vector<glm::dmat4>& moves = carriage.at(bead.carrier);
        return carried(moves.back() - moves.front(), bead.position);
    };
    return std::ranges::all_of(strips, [&](const Strip& strip) {
        return std::ranges::all_of(strip.beads, [&](const Bead& bead) {
            return glm::distance(travel(bead), travel(strip.beads[0])) <= 0.05 * length_of(strip.beads);
        });
    });
}

/// A slope that runs down the strip as a wave. A loop holds a whole number of them, which are weaker if that hurries
/// them.
double ripple(const Steps& steps, std::size_t step, double hertz, double phase) {
    const double natural = hertz * steps.duration;
    const double waves = steps.repeats ? std::max(std::round(natural), 1.0) : natural;
    const double progress = static_cast<double>(step) / static_cast<double>(steps.count);
    return (waves > natural ? natural / waves : 1) * std::sin(full_turn * (phase - waves * progress));
}

/// The path of a bead that is pulled toward `goal`, and that takes `delay` seconds to follow it.
Path follow(const Path& goal, const Steps& steps, double delay, glm::dvec3 travel) {
    if (steps.duration == 0)
        return goal;
    // The trapezoidal rule, which is stable at any step. A state's rows are place and velocity, and its columns axes.
    using State = glm::dmat3x2;
    const double rate = 2 * damping_ratio / delay, half = steps.duration / static_cast<double>(steps.count) / 2;
    const glm::dmat2 change = half * glm::dmat2(0, -rate * rate, 1, -2 * damping_ratio * rate);
    const glm::dmat2 implicit = glm::inverse(glm::dmat2(1) - change), carry = implicit * (glm::dmat2(1) + change);
    const glm::dvec2 pull = implicit * glm::dvec2(0, half * rate * rate);
    const auto still_at = [](glm::dvec3 place) { return State(glm::outerProduct(glm::dvec2(1, 0), place)); };

    Path path(goal.size());
    const auto run = [&](State state) {
        for (std::size_t step = 0;; ++step) {
            path[step] = glm::dvec2(1, 0) * state;
            if (step == steps.count)
                return state;
            state = carry * state + glm::outerProduct(pull, goal[step] + goal[step + 1]);
        }
    };
    const State start = still_at(goal[0]), end = run(start);
    if (steps.repeats) {
        // Changing the start by d changes the end by `memory * d`, and the two must differ by just the travel.
        glm::dmat2 memory(1);
        for (std::size_t step = 0; step < steps.count; ++step)
            memory = carry * memory;
        run(start + glm::inverse(glm::dmat2(1) - memory) * (end - start - still_at(travel)));
    }
    return path;
}

/// Keeps a link near its length. It gives a little, so that one which is turned back on itself does not snap round.
glm::dvec3 restrain(glm::dvec3 link, double length) {
    constexpr double give = 0.1;
    return link * (length / std::sqrt(std::lerp(glm::dot(link, link), length * length, give) + 1e-30));
}

/// Each link of a strip as a vector, step by step.
std::vector<glm::vec3> simulate(const Strip& strip, const Carriage& carriage, const Steps& steps,
                                const Dynamics& dynamics) {
    const auto held_path = [&](const Bead& bead) {
        Path path;
        for (const glm::dmat4& move : carriage.at(bead.carrier))
            path.push_back(carried(move, bead.position));
        return path;
    };
    std::vector<glm::vec3> links(strip_links * (steps.count + 1));
    Path held_before = held_path(strip.beads[0]), before = held_before;
    const glm::dvec3 travel = before.back() - before.front();
    for (std::size_t link = 0; link < strip_links; ++link) {
        const Bead& bead = strip.beads[link + 1];
        const std::vector<glm::dmat4>& moves = carriage.at(bead.carrier);
        const double along = static_cast<double>(link + 1) / strip_links;
        const double rest_length = glm::distance(bead.position, strip.beads[link].position);
        Path held = held_path(bead), goal;
        for (std::size_t step = 0; step <= steps.count; ++step) {
            const glm::dvec3 shape = held[step] - held_before[step];
            const glm::dvec3 flutter = 0.3 * ripple(steps, step, 0.5, strip.phases[0] + 0.9 * along) * bead.across +
                                       0.3 * ripple(steps, step, 0.3, strip.phases[1] + 0.6 * along) * bead.normal;
            goal.push_back(before[step] + shape +
                           along * (glm::length(shape) * dynamics.gravity +
                                    dynamics.flutter * rest_length * (glm::dmat3(moves[step]) * flutter)));
        }
        Path path = follow(goal, steps, dynamics.trail / strip_links, travel);
        for (std::size_t step = 0; step <= steps.count; ++step)
            links[step * strip_links + link] =
                restrain(path[step] - before[step], glm::distance(held[step], held_before[step]));
        before = std::move(path);
        held_before = std::move(held);
    }
    return links;
}

/// All that a simulated clip's poses are made from.
struct Trailing {
    Steps steps;
    std::map<std::uint32_t, glm::dmat4> from_rest; ///< Of each carrier.
    std::vector<Beads> beads;
    std::vector<std::vector<glm::vec3>> links;
};

/// By a cubic B-spline through the steps, whose velocity and acceleration are continuous, around a loop too.
std::array<glm::dvec3, strip_links> links_at(const std::vector<glm::vec3>& links, const Steps& steps, double time) {
    const auto count = static_cast<std::int64_t>(steps.count);
    const double at = steps.duration > 0 ? time / steps.duration * static_cast<double>(count) : 0;
    const double t = at - std::floor(at), u = 1 - t;
    const std::array weights = {u * u * u, 4 - 3 * t * t * (1 + u), 4 - 3 * u * u * (1 + t), t * t * t};
    std::array<glm::dvec3, strip_links> sum{};
    for (std::size_t i = 0; i < weights.size(); ++i) {
        const std::int64_t wanted = static_cast<std::int64_t>(std::floor(at)) + static_cast<std::int64_t>(i) - 1;
        const auto step = static_cast<std::size_t>(steps.repeats ? (wanted + count) % count
                                                                 : std::clamp<std::int64_t>(wanted, 0, count));
        for (std::size_t link = 0; link < strip_links; ++link)
            sum[link] += weights[i] / 6 * glm::dvec3(links[step * strip_links + link]);
    }
    return sum;
}

/// Nearly the shortest turn from one direction to another. It eases off for opposite ones, which have no shortest.
glm::dmat3 turn_toward(glm::dvec3 from, glm::dvec3 to) {
    const double ease = 0.1 * glm::dot(from - to, from - to) + 1e-30;
    return glm::mat3_cast(glm::normalize(
        glm::dquat(glm::length(from) * glm::length(to) + glm::dot(from, to) + ease, glm::cross(from, to))));
}

void add_strip_nodes(const Trailing& trailing, std::size_t strip, double time, Pose& pose) {
    const Beads& beads = trailing.beads[strip];
    const auto move_of = [&](const Bead& bead) {
        return pose.nodes[bead.carrier] * trailing.from_rest.at(bead.carrier);
    };
    const std::array<glm::dvec3, strip_links> links = links_at(trailing.links[strip], trailing.steps, time);
    glm::dvec3 place = carried(move_of(beads[0]), beads[0].position);
    for (std::size_t bead = 1; bead <= strip_links; ++bead) {
        const std::size_t next = std::min(bead + 1, strip_links);
        const glm::dmat3 held(move_of(beads[bead]));
        const glm::dvec3 direction = links[bead - 1] + (next > bead ? links[bead] : glm::dvec3(0));
        const glm::dmat3 axes = turn_toward(held * (beads[next].position - beads[bead - 1].position), direction) * held;
        place += links[bead - 1];
        glm::dmat4 node(axes);
        node[3] = glm::dvec4(place - axes * beads[bead].position, 1);
        pose.nodes.push_back(node);
    }
}

Steps choose_steps(const Clip& clip, std::size_t strips) {
    constexpr double fewest = 64;
    // A fast beat has keys to match, and would alias at the usual rate.
    const double count = std::max({std::ceil(clip.duration * steps_a_second), fewest,
                                   std::min(2 * static_cast<double>(clip.key_times.size()), 2000 * clip.duration)});
    const auto links = static_cast<double>(std::max<std::size_t>(strips, 32) * strip_links);
    if (count * links > most_link_steps)
        fail(Fault::limit,
             "clip '{}' lasts {:.0f} s, and the limit for these ribbons is {:.0f} s. Trim it with range = "
             "\"NAME=FIRST-LAST\", or use fewer strands.",
             clip.name, clip.duration, std::floor(clip.duration * most_link_steps / (count * links)));
    return {clip.duration, static_cast<std::size_t>(count)};
}

} // namespace

Clip trail_clip(const Clip& clip, const Pose& rest, const std::vector<Strip>& strips, const Dynamics& dynamics,
                LoopMode loop) {
    const auto trailing = std::make_shared<Trailing>(Trailing{choose_steps(clip, strips.size())});
    Steps& steps = trailing->steps;
    for (const Strip& strip : strips) {
        trailing->beads.push_back(strip.beads);
        for (const Bead& bead : strip.beads)
            trailing->from_rest.try_emplace(bead.carrier, glm::inverse(rest.nodes[bead.carrier]));
    }
    Carriage carriage;
    for (std::size_t step = 0; step <= steps.count; ++step) {
        const Pose pose = clip.pose_at(clip.duration * (static_cast<double>(step) / static_cast<double>(steps.count)));
        for (const auto& [node, from_rest] : trailing->from_rest)
            carriage[node].push_back(pose.nodes[node] * from_rest);
    }
    steps.repeats = loop == LoopMode::on || (loop == LoopMode::automatic && ends_as_it_starts(carriage, strips));
    trailing->links.resize(strips.size());
    parallel_for(strips.size(), 8, [&](std::size_t strip) {
        trailing->links[strip] = simulate(strips[strip], carriage, steps, dynamics);
    });

    Clip trailed = clip;
    trailed.pose_at = [trailing, body_at = clip.pose_at](double time) {
        Pose pose = body_at(time);
        for (std::size_t strip = 0; strip < trailing->beads.size(); ++strip)
            add_strip_nodes(*trailing, strip, time, pose);
        return pose;
    };
    return trailed;
}

} // namespace wingbeat
