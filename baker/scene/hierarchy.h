#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace wingbeat {

/// A file's nodes, put in an order in which parents come before their children.
struct NodeOrder {
    std::vector<std::uint32_t> file_nodes;  ///< The file's node at each place in the scene.
    std::vector<std::uint32_t> scene_nodes; ///< The scene's place for each of the file's nodes.
};

/// `parents` holds -1 for a root. Fails if a node is its own ancestor.
NodeOrder order_parents_first(std::span<const int> parents);

} // namespace wingbeat
