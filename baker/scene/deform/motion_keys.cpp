#include "baker/scene/deform/motion_keys.h"

#include "baker/scene/deform/cache_surface.h"

#include <algorithm>

namespace wingbeat {
namespace {

// FNV-1a. Among millions of vertices, 64 bits do not collide.
constexpr std::uint64_t fnv_basis = 0xCBF29CE484222325, fnv_prime = 0x100000001B3;

template <typename T>
void mix_in(std::uint64_t& hash, const T& value) {
    for (const std::byte byte : std::as_bytes(std::span(&value, 1)))
        hash = (hash ^ static_cast<std::uint64_t>(byte)) * fnv_prime;
}

} // namespace

std::vector<std::uint64_t> skin_keys(const Mesh& mesh) {
    std::vector<std::uint64_t> keys(mesh.geometry.positions.size(), fnv_basis);
    for (std::uint32_t vertex = 0; vertex < keys.size(); ++vertex)
        for (const Influence& influence : influences_of(mesh, vertex))
            mix_in(keys[vertex], influence);
    return keys;
}

std::vector<std::uint64_t> path_keys(const Scene& scene, const Mesh& mesh, const Stillness* still) {
    std::vector<std::uint64_t> keys = skin_keys(mesh);
    std::vector<bool> moves(keys.size(), still == nullptr);
    for (const MorphTarget& target : mesh.morphs)
        for (std::size_t entry = 0; entry < target.vertices.size(); ++entry) {
            const std::uint32_t vertex = target.vertices[entry];
            moves[vertex] = moves[vertex] || !still->morphs[target.weight];
            if (target.positions[entry] != glm::vec3(0)) {
                mix_in(keys[vertex], target.weight);
                mix_in(keys[vertex], target.positions[entry]);
            }
        }
    for (std::uint32_t vertex = 0; mesh.cache >= 0 && vertex < keys.size(); ++vertex) {
        const CacheSurface& surface = *scene.caches[mesh.cache].surface;
        const auto turns = [&](glm::uvec2 rim) { return surface.moves[rim.x] || surface.moves[rim.y]; };
        moves[vertex] = moves[vertex] || surface.moves[mesh.points[vertex]] ||
                        std::ranges::any_of(surface.fan(mesh.fans[vertex]), turns);
        mix_in(keys[vertex], glm::uvec2(mesh.cache, mesh.points[vertex]));
    }
    for (std::uint32_t vertex = 0; vertex < keys.size(); ++vertex) {
        mix_in(keys[vertex], mesh.geometry.positions[vertex]);
        mix_in(keys[vertex], mesh.dual_quaternion_weights.empty() ? 0 : mesh.dual_quaternion_weights[vertex]);
        if (!moves[vertex] && std::ranges::all_of(influences_of(mesh, vertex),
                                                  [&](Influence influence) { return still->joints[influence.joint]; }))
            keys[vertex] = 0;
    }
    return keys;
}

} // namespace wingbeat
