#pragma once

#include "baker/scene/gltf/document.h"
#include "baker/scene/hierarchy.h"
#include "baker/scene/tracks.h"

namespace wingbeat::gltf {

/// What a file's channels are aimed at.
struct Targets {
    NodeOrder order;
    std::vector<WeightRange> weights; ///< By scene node.

    std::uint32_t scene_node(int file_node) const;
};

/// Warns of the channels that move neither a node, a weight nor a node's visibility.
std::vector<Track> read_tracks(Scene& scene, const tinygltf::Model& model, const Targets& targets,
                               const tinygltf::Animation& animation);

/// The clip of those tracks, with the spans in which KHR_node_visibility hides nodes. The scene has its tracked rig.
Clip make_clip(const Scene& scene, const tinygltf::Model& model, const Targets& targets, std::string name,
               std::vector<Track> tracks);

} // namespace wingbeat::gltf
