#include "baker/scene/cache/body.h"

#include "baker/scene/added_nodes.h"
#include "baker/scene/cache/holders.h"
#include "baker/scene/deform/cache_surface.h"
#include "baker/scene/mesh/add_mesh.h"
#include "base/box.h"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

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
BodyFrame fit_body(const std::vector<glm::dvec3>& rest, const std::vector<glm::dvec3>& posed, glm::dquat turn) {
    glm::dvec3 middle(0);
    for (const glm::dvec3& point : posed)
        middle += point / static_cast<double>(posed.size());
    glm::dmat3 spread(0);
    for (std::size_t i = 0; i < rest.size(); ++i)
        spread += glm::outerProduct(posed[i] - middle, rest[i]);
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
    const auto after =
        std::min<std::size_t>(std::ranges::upper_bound(path.times, time) - path.times.begin(), path.times.size() - 1);
    const std::size_t before = after == 0 ? 0 : after - 1;
    const double span = path.times[after] - path.times[before];
    const double fraction = span > 0 ? std::min((time - path.times[before]) / span, 1.0) : 0;
    glm::dmat4 matrix = glm::mat4_cast(glm::slerp(path.frames[before].turn, path.frames[after].turn, fraction));
    matrix[3] = {glm::mix(path.frames[before].middle, path.frames[after].middle, fraction), 1};
    return matrix;
}

/// Whether some point keeps near one place all through a clip.
bool is_pinned(const std::vector<Box>& ways, const std::vector<glm::dvec3>& rest) {
    Box size;
    for (const glm::dvec3& point : rest)
        size.add(point);
    return std::ranges::any_of(ways, [&](const Box& way) { return way.diagonal() < 0.05F * size.diagonal(); });
}

} // namespace

void add_cache_body(Scene& scene) {
    const std::vector<Joint> holders = cache_holders(scene);
    const std::vector<glm::dvec3> rest = body_probes(scene, holders, scene.rest);
    std::vector<BodyPath> paths;
    bool travels = false;
    for (const Clip& clip : scene.clips) {
        BodyPath& path = paths.emplace_back(BodyPath{clip.key_times});
        std::vector<Box> ways(rest.size());
        BodyFrame frame;
        for (const double time : path.times) {
            const std::vector<glm::dvec3> posed = body_probes(scene, holders, clip.pose_at(time));
            path.frames.push_back(frame = fit_body(rest, posed, frame.turn));
            for (std::size_t i = 0; i < posed.size(); ++i)
                ways[i].add(posed[i]);
        }
        travels = travels || !is_pinned(ways, rest);
    }
    if (!travels)
        return;

    const auto body = static_cast<int>(scene.nodes.size());
    std::vector<Node> nodes = {{"cache"}};
    for (const Joint& holder : holders)
        nodes.push_back({scene.nodes[holder.node].name, body});
    paths.push_back({{0}, {fit_body(rest, rest, {1, 0, 0, 0})}});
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
