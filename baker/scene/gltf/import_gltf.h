#pragma once

#include "baker/scene/separate_clips.h"

namespace wingbeat {

/// Reads a .gltf or .glb as the glTF 2.0 specification defines it. `file` holds the bytes of `model`.
Scene import_gltf(std::span<const std::uint8_t> file, const std::filesystem::path& model, Points points);

/// Reads only the nodes, shapes and clips, for another model.
AnimationFile import_gltf_motion(std::span<const std::uint8_t> file, const std::filesystem::path& path);

} // namespace wingbeat
