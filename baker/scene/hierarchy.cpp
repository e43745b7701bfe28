#include "baker/scene/hierarchy.h"

#include "baker/scene/problems.h"

namespace wingbeat {

NodeOrder order_parents_first(std::span<const int> parents) {
    NodeOrder order{.scene_nodes = std::vector<std::uint32_t>(parents.size())};
    std::vector<bool> placed(parents.size());
    std::vector<std::uint32_t> ancestors;
    for (std::size_t first = 0; first < parents.size(); ++first) {
        for (int node = static_cast<int>(first); node >= 0 && !placed[node]; node = parents[node]) {
            if (ancestors.size() == parents.size())
                fail_damaged("a node is its own ancestor");
            ancestors.push_back(node);
        }
        for (; !ancestors.empty(); ancestors.pop_back()) {
            placed[ancestors.back()] = true;
            order.scene_nodes[ancestors.back()] = static_cast<std::uint32_t>(order.file_nodes.size());
            order.file_nodes.push_back(ancestors.back());
        }
    }
    return order;
}

} // namespace wingbeat
