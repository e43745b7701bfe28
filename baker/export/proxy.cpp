#include "baker/export/proxy.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace wingbeat {
namespace {

std::size_t count_collapsed(const Bake& bake, const Frame& frame) {
    std::size_t count = 0;
    const glm::vec3* positions = frame.positions.data();
    for (const BakedMesh& mesh : bake.meshes) {
        const std::vector<std::uint32_t>& indices = mesh.geometry.indices;
        for (std::size_t corner = 0; corner < indices.size(); corner += 3) {
            const glm::vec3 apex = positions[indices[corner]];
            count += glm::cross(positions[indices[corner + 1]] - apex, positions[indices[corner + 2]] - apex) ==
                     glm::vec3(0);
        }
        positions += mesh.geometry.positions.size();
    }
    return count;
}

int moved_uv_set(int set) {
    return set < proxy_lookup_set ? set : set + 1;
}

} // namespace

const Frame& choose_base(const Bake& bake, std::span<const Frame> frames) {
    const Frame* best = &frames.front();
    std::size_t fewest = count_collapsed(bake, *best);
    for (std::size_t i = 1; i < frames.size() && fewest > 0; ++i)
        if (const std::size_t collapsed = count_collapsed(bake, frames[i]); collapsed < fewest) {
            fewest = collapsed;
            best = &frames[i];
        }
    return *best;
}

MeshFile make_proxy(const Bake& bake, const Frame& base, const std::function<glm::vec2(std::size_t)>& lookup) {
    MeshFile proxy{.materials = bake.materials, .pictures = bake.pictures};
    for (Material& material : proxy.materials)
        for (TextureUse* use : texture_uses(material))
            use->uv_set = moved_uv_set(use->uv_set);

    const auto artists_sets = static_cast<int>(bake.lookup_uv_set);
    std::map<std::uint32_t, std::size_t> mesh_of_material;
    std::size_t vertex = 0;
    for (const BakedMesh& mesh : bake.meshes) {
        const auto [entry, is_new] = mesh_of_material.try_emplace(mesh.material, proxy.meshes.size());
        if (is_new)
            proxy.meshes.push_back({.name = mesh.name, .material = mesh.material});
        const Geometry& from = mesh.geometry;
        Geometry& to = proxy.meshes[entry->second].geometry;
        const auto first = static_cast<std::uint32_t>(to.positions.size());
        for (const std::uint32_t index : from.indices)
            to.indices.push_back(first + index);

        to.uv_sets.resize(std::max(artists_sets, proxy_lookup_set) + 1);
        for (std::size_t i = 0; i < from.positions.size(); ++i, ++vertex) {
            const glm::mat3 axes = glm::mat3_cast(base.rotations[vertex]);
            to.positions.push_back(base.positions[vertex]);
            to.normals.push_back(axes[2]);
            to.tangents.emplace_back(axes[0], from.tangents[i].w);
            to.uv_sets[proxy_lookup_set].push_back(lookup(vertex));
        }
        for (int set = 0; set < artists_sets; ++set) {
            std::vector<glm::vec2>& uvs = to.uv_sets[moved_uv_set(set)];
            uvs.insert(uvs.end(), from.uv_sets[set].begin(), from.uv_sets[set].end());
        }
        to.uv_sets[0].resize(to.positions.size(), glm::vec2(0));

        // White leaves the material's colour alone, where only some of the meshes have a set.
        to.colour_sets.resize(std::max(to.colour_sets.size(), from.colour_sets.size()));
        for (std::size_t set = 0; set < to.colour_sets.size(); ++set) {
            to.colour_sets[set].resize(to.positions.size(), glm::vec4(1));
            if (set < from.colour_sets.size())
                std::ranges::copy(from.colour_sets[set], to.colour_sets[set].begin() + first);
        }
    }
    return proxy;
}

void warn_of_moved_uv_sets(const Bake& bake, std::string_view layout, std::vector<std::string>& warnings) {
    if (bake.lookup_uv_set > proxy_lookup_set)
        warnings.push_back(fmt::format("{}: its decoders read the second UV set, so the model's own second and later "
                                       "sets moved up by one. Point the materials that use them there.",
                                       layout));
}

} // namespace wingbeat
