#pragma once

#include "baker/scene/scene.h"

#include <filesystem>

namespace wingbeat {

/// Reads the polygon meshes, transforms and visibility of an Ogawa file, as one clip. A unit is taken as a metre.
Scene import_alembic(const std::filesystem::path& model, Points points);

} // namespace wingbeat
