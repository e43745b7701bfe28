#pragma once

#include "baker/scene/scene.h"

#include <filesystem>

namespace wingbeat {

/// Reads an FBX, glTF, glb or any other file that Assimp animates. Fails with Fault::input.
Scene import_scene(const std::filesystem::path& model);

/// Adds the clips of an FBX or glTF file, which needs no mesh, to a model. Bones and shapes are matched by name.
/// Fails with Fault::input.
void import_clips(Scene& scene, const std::filesystem::path& animation);

} // namespace wingbeat
