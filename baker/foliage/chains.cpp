#include "baker/foliage/chains.h"

#include <algorithm>
#include <map>
#include <set>

namespace wingbeat {
namespace {

constexpr float least_alignment = 0.866F; // 30 degrees.

struct Bone {
    glm::vec3 head{0};
    std::vector<std::uint32_t> triangles;
    int parent = -1; ///< The nearest ancestor that carries triangles.
    int next = -1;
    float next_alignment = least_alignment;
};

bool descends_from(const Scene& scene, int node, int ancestor) {
    while (node > ancestor)
        node = scene.nodes[node].parent;
    return node == ancestor;
}

/// The foot of a branch is often weighted to its parent, or to nothing, so that it stays put. What lies wholly beyond
/// a bone's head, and joins its surface, is that bone's all the same.
std::vector<std::uint32_t> claim_feet(const Scene& scene, const WeldedModel& model) {
    std::set<std::array<std::uint32_t, 3>> meetings;
    for (const glm::uvec2 pair : model.neighbours)
        if (const std::uint32_t a = model.nodes[pair.x], b = model.nodes[pair.y]; a != b)
            meetings.insert({{model.islands[pair.x], a, b}, {model.islands[pair.x], b, a}});
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<std::uint32_t>> pieces;
    for (std::uint32_t triangle = 0; triangle < model.nodes.size() && !meetings.empty(); ++triangle)
        pieces[{model.islands[triangle], model.nodes[triangle]}].push_back(triangle);

    std::vector<bool> holds_mesh(scene.nodes.size());
    for (const Mesh& mesh : scene.meshes)
        holds_mesh[mesh.node] = true;
    std::vector<std::uint32_t> nodes = model.nodes;
    for (const auto& [island, bone, other] : meetings) {
        if (!descends_from(scene, static_cast<int>(bone), static_cast<int>(other)) && !holds_mesh[other])
            continue;
        const glm::vec3 head = scene.rest.nodes[bone][3];
        const std::vector<std::uint32_t>&own = pieces[{island, bone}], &foot = pieces[{island, other}];
        glm::vec3 onward(0);
        for (const std::uint32_t triangle : own)
            onward += (model.centre(triangle) - head) / static_cast<float>(own.size());
        const auto lies_between = [&](std::uint32_t triangle) {
            const glm::vec3 from_head = model.centre(triangle) - head;
            return glm::dot(from_head, onward) > -0.05F * glm::dot(onward, onward) &&
                   glm::length(from_head) < glm::length(onward);
        };
        if (std::ranges::all_of(foot, lies_between))
            for (const std::uint32_t triangle : foot)
                nodes[triangle] = bone;
    }
    return nodes;
}

/// The cosine of the bend from `parent` into `bone`, or 0 unless it goes on from the parent's end in the same surface.
float alignment(const WeldedModel& model, const Bone& parent, const Bone& bone) {
    const auto from_head = [&](std::uint32_t triangle) { return glm::distance(model.centre(triangle), bone.head); };
    const std::uint32_t island = model.islands[std::ranges::min(bone.triangles, {}, from_head)];
    glm::vec3 onward(0);
    for (const std::uint32_t triangle : bone.triangles)
        if (model.islands[triangle] == island)
            onward += model.area(triangle) * (model.centre(triangle) - bone.head);
    const glm::vec3 span = bone.head - parent.head;
    const float cosine = glm::dot(span, onward) / std::max(glm::length(span) * glm::length(onward), 1e-30F);
    if (cosine < least_alignment)
        return 0;
    float farthest = 0;
    for (const std::uint32_t triangle : parent.triangles)
        if (model.islands[triangle] == island)
            farthest = std::max(farthest, glm::dot(model.centre(triangle) - parent.head, span) / glm::dot(span, span));
    return farthest > 0 && farthest < 1.05F ? cosine : 0;
}

} // namespace

Chains find_chains(const Scene& scene, const WeldedModel& model) {
    std::vector<Bone> bones(scene.nodes.size());
    const std::vector<std::uint32_t> nodes = claim_feet(scene, model);
    for (std::uint32_t triangle = 0; triangle < nodes.size(); ++triangle)
        bones[nodes[triangle]].triangles.push_back(triangle);
    for (std::size_t node = 0; node < bones.size(); ++node) {
        Bone& bone = bones[node];
        bone.head = scene.rest.nodes[node][3];
        if (const int above = scene.nodes[node].parent; above >= 0)
            bone.parent = bones[above].triangles.empty() ? bones[above].parent : above;
        if (bone.parent < 0 || bone.triangles.empty())
            continue;
        Bone& parent = bones[bone.parent];
        if (const float cosine = alignment(model, parent, bone); cosine > parent.next_alignment) {
            parent.next = static_cast<int>(node);
            parent.next_alignment = cosine;
        }
    }

    Chains chains{.of_triangle = std::vector<std::uint32_t>(model.nodes.size())};
    std::vector<int> chain_of(bones.size(), -1);
    for (std::size_t node = 0; node < bones.size(); ++node) {
        const Bone& bone = bones[node];
        if (bone.triangles.empty())
            continue;
        if (bone.parent >= 0 && bones[bone.parent].next == static_cast<int>(node)) {
            chain_of[node] = chain_of[bone.parent];
        } else {
            chain_of[node] = static_cast<int>(chains.list.size());
            chains.list.push_back({bone.head, bone.parent < 0 ? -1 : chain_of[bone.parent]});
        }
        for (const std::uint32_t triangle : bone.triangles)
            chains.of_triangle[triangle] = chain_of[node];
    }
    return chains;
}

} // namespace wingbeat
