#include "baker/scene/root_motion.h"

#include "baker/scene/deform/deform.h"
#include "baker/scene/problems.h"

#include <glm/gtc/matrix_transform.hpp>

#include <complex>
#include <numbers>

namespace wingbeat {
namespace {

/// A step on the ground as z + ix, so that multiplying by e^(i angle) turns it about +Y.
using Ground = std::complex<double>;

/// Steady travel over a whole clip: an arc, and a straight drift for what the arc leaves over.
struct Travel {
    glm::dvec3 start{0};
    double turn = 0;
    Ground velocity;
    glm::dvec3 drift{0};
};

/// Where unit speed along +Z leads in a fraction of the clip, while turning steadily.
Ground arc(double turn, double fraction) {
    return std::abs(turn) < 1e-6 ? fraction : (std::exp(Ground(0, turn * fraction)) - 1.0) / Ground(0, turn);
}

glm::dvec3 place_at(const Travel& travel, double fraction) {
    const Ground along = arc(travel.turn, fraction) * travel.velocity;
    return travel.start + glm::dvec3(along.imag(), 0, along.real()) + fraction * travel.drift;
}

/// Takes the world back to where the travel started.
glm::dmat4 undo(const Travel& travel, double fraction) {
    const glm::dmat4 back = glm::translate(glm::dmat4(1), travel.start);
    return glm::translate(glm::rotate(back, -travel.turn * fraction, glm::dvec3(0, 1, 0)), -place_at(travel, fraction));
}

/// Followed along the path, so that it may pass half a turn.
double net_turn(std::span<const glm::dmat4> path) {
    const glm::dmat3 from_start = glm::inverse(glm::dmat3(path.front()));
    double turn = 0;
    for (const glm::dmat4& place : path) {
        const glm::dmat3 change = glm::dmat3(place) * from_start;
        const Ground heading(change[0][0] + change[2][2], change[2][0] - change[0][2]);
        // Upside down, or scaled to nothing, a node has no heading.
        if (std::abs(heading) > 0.5 && std::isfinite(std::abs(heading)))
            turn += std::remainder(std::arg(heading) - turn, 2 * std::numbers::pi);
    }
    return turn;
}

/// `path` is evenly spaced in time. The arc is fitted to all of it, since a full circle's ends say nothing of its size.
Travel fit_travel(std::span<const glm::dmat4> path) {
    Travel travel{.start = path.front()[3], .turn = net_turn(path)};
    double norm = 0;
    for (std::size_t i = 0; i < path.size(); ++i) {
        const Ground unit = arc(travel.turn, static_cast<double>(i) / static_cast<double>(path.size() - 1));
        travel.velocity += std::conj(unit) * Ground(path[i][3].z - travel.start.z, path[i][3].x - travel.start.x);
        norm += std::norm(unit);
    }
    travel.velocity /= norm;
    travel.drift = glm::dvec3(path.back()[3]) - place_at(travel, 1);
    return travel;
}

/// The nodes that carry more than half of the vertices, from the top down.
std::vector<std::size_t> trunk_of(const Scene& scene) {
    const std::vector<double> carried = carried_fractions(scene);
    std::vector<std::size_t> trunk;
    for (std::size_t node = 0; node < carried.size(); ++node)
        if (carried[node] > 0.5)
            trunk.push_back(node);
    return trunk;
}

/// Exporters leave rounding noise on nodes that stand still.
bool moves(std::span<const glm::dmat4> path) {
    return std::any_of(path.begin(), path.end(), [&](const glm::dmat4& place) {
        for (int column = 0; column < 4; ++column)
            if (glm::distance(place[column], path[0][column]) > 1e-5 * glm::length(path[0][column]))
                return true;
        return false;
    });
}

/// The root and all below it, and any node outside that travels with it, such as a prop that was constrained to it.
std::vector<bool> travellers(const Scene& scene, const Clip& clip, std::size_t root, const Travel& travel) {
    const Pose first = clip.pose_at(0), last = clip.pose_at(clip.duration);
    const glm::dmat4 back = undo(travel, 1);
    std::vector<bool> travels(scene.nodes.size());
    for (std::size_t node = 0; node < travels.size(); ++node) {
        const glm::dvec4 from = first.nodes[node][3], to = last.nodes[node][3];
        const int parent = scene.nodes[node].parent;
        travels[node] = node == root || (parent >= 0 && travels[parent]) ||
                        glm::distance(back * to, from) < glm::distance(to, from) / 2;
    }
    return travels;
}

void play_in_place(const Scene& scene, std::span<const std::size_t> trunk, Clip& clip) {
    const std::size_t steps = std::clamp<std::size_t>(4 * clip.key_times.size(), 256, 4096);
    std::vector<std::vector<glm::dmat4>> paths(trunk.size());
    for (std::size_t step = 0; step <= steps; ++step) {
        const Pose pose = clip.pose_at(clip.duration * (static_cast<double>(step) / static_cast<double>(steps)));
        for (std::size_t i = 0; i < trunk.size(); ++i)
            paths[i].push_back(pose.nodes[trunk[i]]);
    }
    const auto path = std::find_if(paths.begin(), paths.end(), moves);
    if (path == paths.end())
        return;
    const Travel travel = fit_travel(*path);
    clip.pose_at = [travelling = clip.pose_at, duration = clip.duration, travel,
                    travels = travellers(scene, clip, trunk[path - paths.begin()], travel)](double time) {
        Pose pose = travelling(time);
        const glm::dmat4 back = undo(travel, time / duration);
        for (std::size_t node = 0; node < travels.size(); ++node)
            if (travels[node])
                pose.nodes[node] = back * pose.nodes[node];
        return pose;
    };
}

} // namespace

void remove_root_motion(Scene& scene) {
    const std::vector<std::size_t> trunk = trunk_of(scene);
    if (trunk.empty())
        warn(scene,
             "Root motion is kept, since no node carries most of the model. Put it under one root that travels.");
    for (Clip& clip : scene.clips)
        if (clip.duration > 0)
            play_in_place(scene, trunk, clip);
}

} // namespace wingbeat
