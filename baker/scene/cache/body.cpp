#include "baker/scene/cache/body.h"

#include "baker/scene/added_nodes.h"
#include "baker/scene/cache/holders.h"
#include "baker/scene/clip_times.h"
#include "baker/scene/deform/cache_surface.h"
#include "baker/scene/mesh/add_mesh.h"
#include "base/box.h"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <numeric>

namespace wingbeat {
namespace {

struct BodyFrame {
    glm::dvec3 middle{0};
    glm::dquat turn{1, 0, 0, 0};
};

struct BodyPath {
    std::vector<double> times;
    std::vector<BodyFrame> frames;
};

/// Where a pose puts a few hundred points of all the caches.
std::vector<glm::dvec3> body_probes(const Scene& scene, const std::vector<Joint>& holders, const Pose& pose) {
    std::size_t total = 0;
    for (const PointCache& cache : scene.caches)
        total += cache.points;
    std::vector<glm::dvec3> probes;
    std::size_t passed = 0;
    for (std::size_t index = 0; index < holders.size(); ++index) {
        constexpr std::size_t wanted = 512;
        const PointCache& cache = scene.caches[index];
        const std::size_t count = wanted * (passed + cache.points) / total - wanted * passed / total;
        passed += cache.points;
        if (count > 0)
            for (const glm::vec3 point : blended_points(cache, pose.caches[index], some_points(cache, count)))
                probes.emplace_back(pose.nodes[holders[index].node] * holders[index].bind * glm::dvec4(point, 1));
    }
    return probes;
}

/// The least-squares fit, by Mueller et al., "A Robust Method to Extract the Rotational Part of Deformations". Starting
/// from the frame before keeps it continuous.
BodyFrame fit_body(const std::vector<glm::dvec3>& rest, const std::vector<glm::dvec3>& posed,
                   const std::vector<double>& shares, glm::dquat turn) {
    glm::dvec3 middle(0);
    for (std::size_t i = 0; i < rest.size(); ++i)
        middle += shares[i] * posed[i];
    glm::dmat3 spread(0);
    for (std::size_t i = 0; i < rest.size(); ++i)
        spread += shares[i] * glm::outerProduct(posed[i] - middle, rest[i]);
    for (int round = 0; round < 200; ++round) {
        const glm::dmat3 axes = glm::mat3_cast(turn);
        glm::dvec3 torque(0);
        double stiffness = 1e-300;
        for (int axis = 0; axis < 3; ++axis) {
            torque += glm::cross(axes[axis], spread[axis]);
            stiffness += glm::length(spread[axis]);
        }
        turn = glm::normalize(glm::dquat(1, torque / (2 * stiffness)) * turn);
    }
    return {middle, turn};
}

glm::dmat4 body_at(const BodyPath& path, double time) {
    const auto [before, after, fraction] = samples_around(path.times, time);
    glm::dmat4 matrix = glm::mat4_cast(glm::slerp(path.frames[before].turn, path.frames[after].turn, fraction));
    matrix[3] = {glm::mix(path.frames[before].middle, path.frames[after].middle, fraction), 1};
    return matrix;
}

struct ProbeMotion {
    bool travels = false;        ///< In some clip, no probe keeps near one place.
    std::vector<double> shaking; ///< Each probe's summed squares of its changes of velocity.
};

ProbeMotion follow_probes(const Scene& scene, const std::vector<Joint>& holders, const std::vector<glm::dvec3>& rest) {
    Box size;
    for (const glm::dvec3& point : rest)
        size.add(point);
    ProbeMotion motion{.shaking = std::vector<double>(rest.size())};
    for (const Clip& clip : scene.clips) {
        std::vector<Box> ways(rest.size());
        std::vector<glm::dvec3> before = rest, velocities = rest;
        for (std::size_t key = 0; key < clip.key_times.size(); ++key) {
            const std::vector<glm::dvec3> posed = body_probes(scene, holders, clip.pose_at(clip.key_times[key]));
            for (std::size_t i = 0; i < posed.size(); ++i) {
                ways[i].add(posed[i]);
                const glm::dvec3 velocity =
                    (posed[i] - before[i]) / (key == 0 ? 1 : clip.key_times[key] - clip.key_times[key - 1]);
                motion.shaking[i] += key < 2 ? 0 : glm::dot(velocity - velocities[i], velocity - velocities[i]);
                velocities[i] = velocity;
            }
            before = posed;
        }
        motion.travels = motion.travels || std::ranges::none_of(ways, [&](const Box& way) {
                             return way.diagonal() < 0.05F * size.diagonal();
                         });
    }
    return motion;
}

/// The steadiest points lead, or wings, which have most of the points, would seem to shake the body.
std::vector<double> shares_in_body(std::vector<double> shaking) {
    std::vector<double> sorted = shaking;
    std::ranges::sort(sorted);
    const double steady = sorted[sorted.size() / 10] + 1e-6 * sorted.back() + 1e-100;
    for (double& value : shaking)
        value = 1 / std::pow(1 + value / steady, 2);
    const double sum = std::accumulate(shaking.begin(), shaking.end(), 0.0);
    for (double& value : shaking)
        value /= sum;
    return shaking;
}

} // namespace

void add_cache_body(Scene& scene) {
    const std::vector<Joint> holders = cache_holders(scene);
    const std::vector<glm::dvec3> rest = body_probes(scene, holders, scene.rest);
    const ProbeMotion motion = follow_probes(scene, holders, rest);
    if (!motion.travels)
        return;
    const std::vector<double> shares = shares_in_body(motion.shaking);
    std::vector<BodyPath> paths;
    for (const Clip& clip : scene.clips) {
        BodyPath& path = paths.emplace_back(BodyPath{clip.key_times});
        BodyFrame frame;
        for (const double time : path.times)
            path.frames.push_back(
                frame = fit_body(rest, body_probes(scene, holders, clip.pose_at(time)), shares, frame.turn));
    }

    const auto body = static_cast<int>(scene.nodes.size());
    std::vector<Node> nodes = {{"cache"}};
    nodes.resize(1 + holders.size(), {.parent = body});
    paths.push_back({{0}, {fit_body(rest, rest, shares, {1, 0, 0, 0})}});
    add_nodes(scene, nodes, [paths, holders](Pose& pose, std::optional<std::size_t> clip, double time) {
        pose.nodes.push_back(body_at(paths[clip.value_or(paths.size() - 1)], time));
        for (const Joint& holder : holders)
            pose.nodes.push_back(pose.nodes[holder.node]);
    });
    scene.cache_body = body;
    const auto first_joint = static_cast<std::uint32_t>(scene.joints.size());
    for (std::uint32_t cache = 0; cache < holders.size(); ++cache)
        add_joint(scene, body + 1 + cache, holders[cache].bind);
    for (Mesh& mesh : scene.meshes)
        if (mesh.cache >= 0)
            std::ranges::fill(mesh.influences, Influence{first_joint + mesh.cache, 1});
}

} // namespace wingbeat
