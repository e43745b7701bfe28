#include "baker/foliage/chains.h"

#include <algorithm>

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
    for (std::uint32_t triangle = 0; triangle < model.nodes.size(); ++triangle)
        bones[model.nodes[triangle]].triangles.push_back(triangle);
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
