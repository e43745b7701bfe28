#pragma once

#include "baker/scene/scene.h"

namespace wingbeat {

/// Reads a .gltf or .glb as the glTF 2.0 specification defines it. `file` holds the bytes of `model`.
Scene import_gltf(std::span<const std::uint8_t> file, const std::filesystem::path& model);

} // namespace wingbeat
