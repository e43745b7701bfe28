#include "baker/blur/find/limbs.h"
#include "base/box.h"

#include <algorithm>
#include <map>

namespace wingbeat {
namespace {

/// Which nodes move on their parents.
std::vector<bool> moving_nodes(const Scene& scene, const Clip& clip, float model_size) {
    constexpr std::size_t tried_poses = 12;
    constexpr double least_motion = 1e-3; // In radians and model sizes: above the noise of exported keys.
    std::vector<bool> moves(scene.nodes.size());
    std::vector<Rigid> firsts;
    for (std::size_t i = 0; i < tried_poses; ++i) {
        const Pose pose = clip.pose_at(scattered_time(clip, i));
        for (int node = 0; node < static_cast<int>(moves.size()); ++node) {
            const Rigid local = inverse(frame_of(pose, scene.nodes[node].parent)) * frame_of(pose, node);
            if (i == 0)
                firsts.push_back(local);
            else if (std::abs(glm::dot(local.rotation, firsts[node].rotation)) < std::cos(least_motion / 2) ||
                     glm::distance(local.position, firsts[node].position) > least_motion * model_size)
                moves[node] = true;
        }
    }
    return moves;
}

/// The size of a creature: the meshes that a node, or one below it, carries any of.
struct Extent {
    Box bounds;
    float area = 0;
};

Extent extent_of(const Figure& figure, const std::vector<Extent>& meshes, std::span<const std::uint32_t> triangles) {
    std::vector<bool> counted(meshes.size());
    Extent extent;
    for (const std::uint32_t triangle : triangles)
        if (const std::uint32_t mesh = figure.sources[triangle].mesh; !counted[mesh]) {
            counted[mesh] = true;
            extent.bounds.add(meshes[mesh].bounds);
            extent.area += meshes[mesh].area;
        }
    return extent;
}

} // namespace

Limbs cut_at_joints(const Scene& scene, const Clip& clip, const Figure& figure) {
    const std::size_t count = scene.nodes.size();
    std::vector<std::size_t> own(count);
    std::vector<float> areas(count);
    for (std::size_t triangle = 0; triangle < figure.carriers.size(); ++triangle) {
        ++own[figure.carriers[triangle]];
        areas[figure.carriers[triangle]] += figure.areas[triangle];
    }
    std::vector<std::size_t> carried = own;
    for (std::size_t node = count; node-- > 0;)
        if (const int parent = scene.nodes[node].parent; parent >= 0) {
            carried[parent] += carried[node];
            areas[parent] += areas[node];
        }

    // Each node's own triangles come first, then each child's, so all that a node carries is one run.
    std::vector<std::size_t> firsts(count), next_child(count);
    std::size_t next_root = 0;
    for (std::size_t node = 0; node < count; ++node) {
        std::size_t& next = scene.nodes[node].parent < 0 ? next_root : next_child[scene.nodes[node].parent];
        firsts[node] = next;
        next += carried[node];
        next_child[node] = firsts[node] + own[node];
    }
    Limbs limbs{.order = std::vector<std::uint32_t>(figure.carriers.size())};
    std::vector<std::size_t> places = firsts;
    for (std::uint32_t triangle = 0; triangle < figure.carriers.size(); ++triangle)
        limbs.order[places[figure.carriers[triangle]]++] = triangle;

    std::vector<Extent> meshes(scene.meshes.size());
    for (std::size_t vertex = 0; vertex < figure.vertices.size(); ++vertex)
        meshes[figure.vertices[vertex].mesh].bounds.add(figure.positions[vertex]);
    for (std::size_t triangle = 0; triangle < figure.sources.size(); ++triangle)
        meshes[figure.sources[triangle].mesh].area += figure.areas[triangle];
    std::map<int, Extent> creatures = {{world_node, extent_of(figure, meshes, limbs.order)}};

    const std::vector<bool> moves = moving_nodes(scene, clip, creatures[world_node].bounds.diagonal());
    for (int node = 0; node < static_cast<int>(count); ++node) {
        // A cache's body, and the nodes that stay behind as it travels, are no joints of the creature.
        const bool holds_cache =
            scene.cache_body >= 0 && (node == scene.cache_body || scene.nodes[node].parent == scene.cache_body);
        if (!moves[node] || areas[node] <= 0 || holds_cache)
            continue;
        // A creature in scenery, or in a flock, is what the topmost moving node carries, if that is more than this
        // limb.
        int top = world_node;
        for (int above = scene.nodes[node].parent; above >= 0; above = scene.nodes[above].parent)
            if (moves[above] && areas[above] > 2 * areas[node])
                top = above;
        if (!creatures.contains(top))
            creatures[top] = extent_of(figure, meshes, std::span(limbs.order).subspan(firsts[top], carried[top]));
        limbs.list.push_back({firsts[node], firsts[node] + carried[node], node, scene.nodes[node].parent, areas[node],
                              creatures[top].bounds.diagonal(), creatures[top].area});
    }
    return limbs;
}

} // namespace wingbeat
