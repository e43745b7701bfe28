#pragma once

#include "baker/scene/scene.h"

#include <map>

namespace wingbeat {

enum class Visibility { as_parent, hidden, shown };

/// What a node says of itself and all below it, through one clip.
struct VisibilitySwitch {
    std::vector<double> times; ///< At which it may change, in any order.
    std::function<Visibility(double time)> at;
};
using VisibilitySwitches = std::map<std::uint32_t, VisibilitySwitch>; ///< By node.

/// Notes when the clip hides each node.
void note_hidden_spans(Clip& clip, std::span<const Node> nodes, const VisibilitySwitches& switches);

/// For each of `count` nodes: whether every clip hides it throughout.
std::vector<bool> find_never_shown(std::span<const Clip> clips, std::size_t count);

/// Turns the spans of an animation file's nodes into the model's. A node with no namesake goes with its parent.
void transfer_hidden_spans(Clip& clip, std::span<const Node> nodes, std::span<const int> namesakes);

/// Has each mesh jump to a point at its middle while it is hidden, where it covers no pixel.
void apply_visibility(Scene& scene);

} // namespace wingbeat
