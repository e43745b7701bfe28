#pragma once

#include "baker/scene/scene.h"

#include <filesystem>

namespace wingbeat {

/// Reads a stage's meshes, transforms, skeletons, blend shapes and visibility, as one clip. A build without OpenUSD
/// refuses it.
Scene import_usd(const std::filesystem::path& model, Points points);

} // namespace wingbeat
