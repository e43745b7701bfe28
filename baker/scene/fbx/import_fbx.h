#pragma once

#include "baker/scene/scene.h"

namespace wingbeat {

/// Reads binary or ASCII FBX. Assimp turns the polygons into triangles and interprets the materials; whatever moves
/// them comes from the file's own records. Textures are looked for from `model`, the file's path.
Scene import_fbx(std::span<const std::uint8_t> file, const std::filesystem::path& model, Points points);

} // namespace wingbeat
