#pragma once

#include "baker/scene/scene.h"

namespace wingbeat {

/// Reads COLLADA or any other format that Assimp knows, and interpolates Assimp's keys linearly.
/// `file` holds the bytes of `model`.
Scene import_assimp(std::span<const std::uint8_t> file, const std::filesystem::path& model, Points points);

} // namespace wingbeat
