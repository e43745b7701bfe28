#include "baker/scene/carried_shares.h"

namespace wingbeat {

std::vector<double> carried_shares(const Scene& scene) {
    std::vector<double> shares(scene.nodes.size());
    double total = 0;
    for (const Mesh& mesh : scene.meshes)
        for (const Influence& influence : mesh.influences) {
            shares[scene.joints[influence.joint].node] += influence.weight;
            total += influence.weight;
        }
    for (std::size_t node = shares.size(); node-- > 0;) {
        if (scene.nodes[node].parent >= 0)
            shares[scene.nodes[node].parent] += shares[node];
        shares[node] /= total;
    }
    return shares;
}

} // namespace wingbeat
