#include "baker/bake/membership.h"

#include <map>

namespace wingbeat {

Membership label_triangles(const Scene& scene, const std::vector<std::vector<Beat>>& beats) {
    Membership membership{.parts_of_label = {std::vector<int>(beats.size(), -1)}};
    for (const Mesh& mesh : scene.meshes)
        membership.labels.emplace_back(mesh.geometry.indices.size() / 3);
    for (std::size_t clip = 0; clip < beats.size(); ++clip)
        for (std::size_t part = 0; part < beats[clip].size(); ++part) {
            std::map<std::uint32_t, std::uint32_t> relabelled;
            for (const BeatingWing& wing : beats[clip][part].wings)
                for (const auto [mesh, triangle] : wing.triangles) {
                    std::uint32_t& label = membership.labels[mesh][triangle];
                    const auto [entry, is_new] = relabelled.try_emplace(label, membership.parts_of_label.size());
                    if (is_new) {
                        membership.parts_of_label.push_back(membership.parts_of_label[label]);
                        membership.parts_of_label.back()[clip] = static_cast<int>(part);
                    }
                    label = entry->second;
                }
        }
    return membership;
}

} // namespace wingbeat
