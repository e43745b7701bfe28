#include "baker/scene/deform/deform.h"

#include <algorithm>
#include <map>
#include <utility>

namespace wingbeat {

JointPose joint_pose(const Scene& scene, const Pose& pose) {
    JointPose result{.morph_weights = pose.morph_weights, .caches = pose.caches};
    result.joints.reserve(scene.joints.size());
    for (const Joint& joint : scene.joints)
        result.joints.push_back(pose.nodes[joint.node] * joint.bind);
    return result;
}

std::uint32_t most_influences_of(const Scene& scene) {
    std::uint32_t most = 0;
    for (const Mesh& mesh : scene.meshes)
        for (std::size_t vertex = 1; vertex < mesh.influence_starts.size(); ++vertex)
            most = std::max(most, mesh.influence_starts[vertex] - mesh.influence_starts[vertex - 1]);
    return most;
}

std::uint32_t carrier_of(const Scene& scene, const Mesh& mesh, std::uint32_t vertex) {
    return scene.joints[influences_of(mesh, vertex).front().joint].node;
}

std::uint32_t carrier_of(const Scene& scene, const Mesh& mesh, glm::uvec3 corners) {
    Influence best;
    for (int corner = 0; corner < 3; ++corner) {
        Influence total{influences_of(mesh, corners[corner]).front().joint, 0};
        for (int other = 0; other < 3; ++other)
            for (const Influence& influence : influences_of(mesh, corners[other]))
                total.weight += influence.joint == total.joint ? influence.weight : 0;
        if (total.weight > best.weight)
            best = total;
    }
    return scene.joints[best.joint].node;
}

float weight_on(const Scene& scene, const Mesh& mesh, std::uint32_t vertex, const std::vector<bool>& nodes) {
    float weight = 0;
    for (const Influence& influence : influences_of(mesh, vertex))
        weight += nodes[scene.joints[influence.joint].node] ? influence.weight : 0;
    return weight;
}

std::vector<double> carried_fractions(const Scene& scene) {
    std::vector<double> fractions(scene.nodes.size());
    double total = 0;
    for (const Mesh& mesh : scene.meshes)
        for (const Influence& influence : mesh.influences) {
            fractions[scene.joints[influence.joint].node] += influence.weight;
            total += influence.weight;
        }
    for (std::size_t node = fractions.size(); node-- > 0;) {
        if (scene.nodes[node].parent >= 0)
            fractions[scene.nodes[node].parent] += fractions[node];
        fractions[node] /= total;
    }
    return fractions;
}

std::vector<std::uint32_t> bone_nodes(const Scene& scene) {
    std::vector<std::uint32_t> nodes(scene.joints.size());
    std::ranges::transform(scene.joints, nodes.begin(), &Joint::node);
    return nodes;
}

bool departs_from(const Scene& scene, const Clip& clip, const Pose& still) {
    const auto differs = [&](double time) {
        const Pose pose = clip.pose_at(time);
        return shapes_differ(pose, still) ||
               std::any_of(scene.joints.begin(), scene.joints.end(),
                           [&](const Joint& joint) { return pose.nodes[joint.node] != still.nodes[joint.node]; });
    };
    double previous = 0;
    for (const double key : clip.key_times)
        if (differs(key) || differs(std::lerp(std::exchange(previous, key), key, 0.37)))
            return true;
    return false;
}

Mesh cut_down(const Mesh& mesh, std::vector<std::uint32_t> indices) {
    const Geometry& from = mesh.geometry;
    Mesh kept{
        .name = mesh.name, .node = mesh.node, .material = mesh.material, .influence_starts = {0}, .cache = mesh.cache};
    Geometry& to = kept.geometry;
    to.uv_sets.resize(from.uv_sets.size());
    to.colour_sets.resize(from.colour_sets.size());
    std::map<std::uint32_t, std::uint32_t> numbers;
    for (std::uint32_t& index : indices) {
        const auto [entry, is_new] = numbers.try_emplace(index, numbers.size());
        const std::uint32_t vertex = std::exchange(index, entry->second);
        if (!is_new)
            continue;
        to.positions.push_back(from.positions[vertex]);
        to.normals.push_back(from.normals[vertex]);
        to.tangents.push_back(from.tangents[vertex]);
        for (std::size_t set = 0; set < from.uv_sets.size(); ++set)
            to.uv_sets[set].push_back(from.uv_sets[set][vertex]);
        for (std::size_t set = 0; set < from.colour_sets.size(); ++set)
            to.colour_sets[set].push_back(from.colour_sets[set][vertex]);
        if (!mesh.dual_quaternion_weights.empty())
            kept.dual_quaternion_weights.push_back(mesh.dual_quaternion_weights[vertex]);
        if (mesh.cache >= 0) {
            kept.points.push_back(mesh.points[vertex]);
            kept.fans.push_back(mesh.fans[vertex]);
        }
        kept.influences.insert(kept.influences.end(), mesh.influences.begin() + mesh.influence_starts[vertex],
                               mesh.influences.begin() + mesh.influence_starts[vertex + 1]);
        kept.influence_starts.push_back(static_cast<std::uint32_t>(kept.influences.size()));
    }
    to.indices = std::move(indices);
    for (const MorphTarget& target : mesh.morphs) {
        MorphTarget& shape = kept.morphs.emplace_back(MorphTarget{target.weight});
        for (std::size_t entry = 0; entry < target.vertices.size(); ++entry)
            if (const auto number = numbers.find(target.vertices[entry]); number != numbers.end()) {
                shape.vertices.push_back(number->second);
                shape.positions.push_back(target.positions[entry]);
                if (!target.normals.empty())
                    shape.normals.push_back(target.normals[entry]);
            }
    }
    return kept;
}

} // namespace wingbeat
