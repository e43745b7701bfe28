#pragma once

#include <string>

namespace wingbeat::gltf {

/// What a channel's path is once its pointer is resolved, besides those of plain glTF and `weights/INDEX`.
inline constexpr std::string_view visibility_path = "extensions/KHR_node_visibility/visible", other_path = "pointer";

/// Rewrites KHR_animation_pointer's channels to name a node and a path within it. tinygltf drops those with no node.
std::string resolve_pointers(std::string_view json);

} // namespace wingbeat::gltf
