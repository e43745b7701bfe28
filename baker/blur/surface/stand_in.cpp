#include "baker/blur/surface/stand_in.h"

#include "baker/blur/surface/simplified.h"

#include <map>
#include <utility>

namespace wingbeat {
namespace {

/// The mesh with only these triangles, and only their vertices.
Mesh cut_down(const Mesh& mesh, std::vector<std::uint32_t> indices) {
    const Geometry& from = mesh.geometry;
    Mesh kept{.name = mesh.name, .node = mesh.node, .material = mesh.material, .influence_starts = {0}};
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
        if (!mesh.dual_quaternion_shares.empty())
            kept.dual_quaternion_shares.push_back(mesh.dual_quaternion_shares[vertex]);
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
            }
    }
    return kept;
}

} // namespace

Scene stand_in_for(const Scene& scene, const Clip& clip, const Beat& beat) {
    Scene result{.nodes = scene.nodes,
                 .joints = scene.joints,
                 .materials = scene.materials,
                 .pictures = scene.pictures,
                 .rest = scene.rest,
                 .clips = {clip}};
    for (WingPiece& piece : simplify_wings(scene, beat, {.enough = 6000, .most = 40000}))
        result.meshes.push_back(cut_down(scene.meshes[piece.mesh], std::move(piece.indices)));
    return result;
}

} // namespace wingbeat
