#pragma once

#include "baker/scene/scene.h"

namespace wingbeat {

/// Appends the new nodes' transforms to a pose. At rest there is no `clip`.
using NodePlacer = std::function<void(Pose& pose, std::optional<std::size_t> clip, double time)>;

/// Adds nodes to an imported scene, at rest and in every clip. Returns the first one's index.
/// One that stands in for a file's node has no name, so that options which name that node still find only it.
inline std::uint32_t add_nodes(Scene& scene, const std::vector<Node>& nodes, NodePlacer placer) {
    const auto place = std::make_shared<const NodePlacer>(std::move(placer));
    (*place)(scene.rest, std::nullopt, 0);
    for (std::size_t index = 0; index < scene.clips.size(); ++index)
        scene.clips[index].pose_at = [without = scene.clips[index].pose_at, place, index](double time) {
            Pose pose = without(time);
            (*place)(pose, index, time);
            return pose;
        };
    scene.nodes.insert(scene.nodes.end(), nodes.begin(), nodes.end());
    return static_cast<std::uint32_t>(scene.nodes.size() - nodes.size());
}

} // namespace wingbeat
