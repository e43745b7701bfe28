#include "baker/scene/deform/motion_bounds.h"

#include "baker/scene/deform/cache_surface.h"
#include "base/golden.h"
#include "base/parallel.h"

#include <algorithm>
#include <cmath>

namespace wingbeat {
namespace {

bool same_but_for_rounding(const glm::dmat4& a, const glm::dmat4& b) {
    for (int column = 0; column < 4; ++column)
        if (glm::distance(a[column], b[column]) > 1e-7 * glm::length(a[column]))
            return false;
    return true;
}

/// Measured in the world, where the cache's travel and a joint's may cancel.
double cache_distance(const MotionBounds::Cached& cached, const JointPose& a, const JointPose& b, std::size_t index,
                      std::span<const std::uint32_t> points) {
    const PointCache& cache = cached.cache;
    const std::vector<glm::vec3> from = blended_points(cache, a.caches[index], points),
                                 to = blended_points(cache, b.caches[index], points);
    double farthest = 0;
    for (const std::uint32_t joint : cached.joints)
        for (std::size_t i = 0; i < points.size(); ++i)
            farthest = std::max(farthest, glm::distance(a.joints[joint] * glm::dvec4(from[i], 1),
                                                        b.joints[joint] * glm::dvec4(to[i], 1)));
    return farthest;
}

} // namespace

MotionBounds measure_motion_bounds(const Scene& scene) {
    MotionBounds extents{std::vector<Box>(scene.joints.size()), std::vector<float>(scene.rest.morph_weights.size())};
    for (const PointCache& cache : scene.caches)
        extents.caches.push_back({cache});
    extents.cached.resize(scene.joints.size());
    for (const Mesh& mesh : scene.meshes) {
        for (const Influence& influence :
             std::span(mesh.influences).first(mesh.cache < 0 ? 0 : mesh.influences.size())) {
            extents.caches[mesh.cache].joints.insert(influence.joint);
            extents.cached[influence.joint] = true;
        }
        for (std::uint32_t vertex = 0; vertex < mesh.geometry.positions.size(); ++vertex)
            for (const Influence& influence : influences_of(mesh, vertex))
                extents.joints[influence.joint].add(mesh.geometry.positions[vertex]);
        for (const MorphTarget& target : mesh.morphs)
            for (const glm::vec3& offset : target.positions)
                extents.morphs[target.weight] = std::max(extents.morphs[target.weight], glm::length(offset));
    }
    return extents;
}

double distance_between(const MotionBounds& extents, const JointPose& a, const JointPose& b, double enough) {
    double morphed = 0;
    for (std::size_t morph = 0; morph < extents.morphs.size(); ++morph)
        morphed += extents.morphs[morph] * std::abs(a.morph_weights[morph] - b.morph_weights[morph]);
    double farthest = 0;
    for (std::size_t joint = 0; joint < extents.joints.size(); ++joint) {
        if (!extents.carries(joint))
            continue;
        const glm::dmat4& matrix = a.joints[joint];
        const glm::dmat4 change = extents.cached[joint] ? glm::dmat4(0) : matrix - b.joints[joint];
        const double scale = std::max({glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2])});
        for (int corner = 0; corner < 8; ++corner)
            farthest = std::max(
                farthest, scale * morphed + glm::length(change * glm::dvec4(extents.joints[joint].corner(corner), 1)));
    }
    // A few points tell most poses apart, without reading whole samples.
    for (const std::size_t count : {std::size_t{16}, ~std::size_t{0}})
        for (std::size_t index = 0; index < extents.caches.size() && farthest <= enough; ++index) {
            const MotionBounds::Cached& cached = extents.caches[index];
            farthest = std::max(farthest, cache_distance(cached, a, b, index, some_points(cached.cache, count)));
        }
    return farthest;
}

std::vector<double> telling_times(const Clip& clip) {
    const std::vector<double>& keys = clip.key_times;
    const std::size_t between = 1 + 64 / keys.size();
    std::vector<double> times = {0};
    for (std::size_t key = 1; key < keys.size(); ++key) {
        for (std::size_t i = 0; i < between; ++i) {
            const double jitter = golden_fraction(static_cast<double>(times.size()));
            const double fraction = (static_cast<double>(i) + 0.1 + 0.8 * jitter) / static_cast<double>(between);
            times.push_back(std::lerp(keys[key - 1], keys[key], fraction));
        }
        times.push_back(keys[key]);
    }
    return times;
}

Stillness find_stillness(const Scene& scene) {
    Stillness still{std::vector(scene.joints.size(), true), std::vector(scene.rest.morph_weights.size(), true)};
    for (const Clip& clip : scene.clips)
        for (const double time : telling_times(clip)) {
            const Pose pose = clip.pose_at(time);
            for (std::size_t joint = 0; joint < still.joints.size(); ++joint) {
                const std::uint32_t node = scene.joints[joint].node;
                still.joints[joint] =
                    still.joints[joint] && same_but_for_rounding(pose.nodes[node], scene.rest.nodes[node]);
            }
            for (std::size_t morph = 0; morph < still.morphs.size(); ++morph)
                still.morphs[morph] =
                    still.morphs[morph] && pose.morph_weights[morph] == scene.rest.morph_weights[morph];
        }
    return still;
}

std::string_view beyond_linear_skin(const Scene& scene, const Stillness& still) {
    if (!scene.caches.empty())
        return "cache";
    if (std::ranges::count(still.morphs, false) > 0)
        return "animated shapes";
    const auto has_dual_quaternions = [](const Mesh& mesh) { return !mesh.dual_quaternion_weights.empty(); };
    return std::ranges::any_of(scene.meshes, has_dual_quaternions) ? "dual-quaternion skin" : "";
}

std::function<glm::dvec3(double time)> steadiest_path(const Scene& scene, const MotionBounds& extents,
                                                      const Clip& clip) {
    if (scene.cache_body >= 0)
        return [&clip, body = scene.cache_body, rest = scene.rest.nodes[scene.cache_body][3]](double time) {
            return glm::dvec3(clip.pose_at(time).nodes[body][3] - rest);
        };
    const auto middle = [&](const Pose& pose, std::size_t index) {
        const Joint& joint = scene.joints[index];
        return glm::dvec3(pose.nodes[joint.node] * (joint.bind * glm::dvec4(extents.joints[index].centre(), 1)));
    };
    // Curves are slow to evaluate, so runs of the times are measured side by side.
    const std::vector<double> times = telling_times(clip);
    std::vector<double> lengths(scene.joints.size());
    std::vector runs(std::min<std::size_t>(times.size() / 32 + 1, 16), lengths);
    parallel_for(runs.size(), 1, [&](std::size_t run) {
        const std::size_t first = times.size() * run / runs.size(), end = times.size() * (run + 1) / runs.size();
        Pose before = clip.pose_at(first > 0 ? times[first - 1] : 0);
        for (std::size_t i = first; i < end; ++i) {
            Pose pose = clip.pose_at(times[i]);
            for (std::size_t joint = 0; joint < lengths.size(); ++joint)
                runs[run][joint] +=
                    extents.carries(joint) ? glm::distance(middle(before, joint), middle(pose, joint)) : 1e100;
            before = std::move(pose);
        }
    });
    for (const std::vector<double>& run : runs)
        std::ranges::transform(lengths, run, lengths.begin(), std::plus());
    const std::size_t index = std::min_element(lengths.begin(), lengths.end()) - lengths.begin();
    const Joint& joint = scene.joints[index];
    return [&clip, node = joint.node, point = joint.bind * glm::dvec4(extents.joints[index].centre(), 1),
            rest = middle(scene.rest, index)](double time) {
        return glm::dvec3(clip.pose_at(time).nodes[node] * point) - rest;
    };
}

std::vector<std::uint32_t> joint_ranks(const Scene& scene) {
    const std::vector<Node>& nodes = scene.nodes;
    std::vector<std::uint32_t> family(nodes.size(), 1);
    for (std::size_t node = nodes.size(); node-- > 0;)
        if (nodes[node].parent >= 0)
            family[nodes[node].parent] += family[node];

    std::vector<std::uint32_t> rank(nodes.size()), next_child(nodes.size());
    std::uint32_t next_root = 0;
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        std::uint32_t& next = nodes[node].parent < 0 ? next_root : next_child[nodes[node].parent];
        rank[node] = next;
        next += family[node];
        next_child[node] = rank[node] + 1;
    }
    std::vector<std::uint32_t> ranks;
    ranks.reserve(scene.joints.size());
    for (const Joint& joint : scene.joints)
        ranks.push_back(rank[joint.node]);
    return ranks;
}

} // namespace wingbeat
