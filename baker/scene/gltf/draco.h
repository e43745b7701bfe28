#pragma once

#include "baker/scene/gltf/document.h"

namespace wingbeat::gltf {

inline constexpr const char* draco_extension = "KHR_draco_mesh_compression";

/// Gives each primitive that Draco compressed plain accessors of its own.
void decompress_draco(tinygltf::Model& model);

} // namespace wingbeat::gltf
