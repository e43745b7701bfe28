#pragma once

#include "baker/scene/scene.h"

#include <filesystem>

namespace wingbeat {

/// Reads an FBX, glTF, glb or any other file that Assimp animates. Fails with Fault::input.
Scene import_scene(const std::filesystem::path& model);

} // namespace wingbeat
