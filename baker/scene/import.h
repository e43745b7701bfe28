#pragma once

#include "baker/scene/scene.h"

#include <filesystem>

namespace wingbeat {

/// Reads an FBX, glTF, Alembic or USD file, or any other that Assimp animates. Fails with Fault::input.
Scene import_scene(const std::filesystem::path& model);

/// The two halves of import_scene(), between which clips and caches from other files are added.
Scene import_model(const std::filesystem::path& model, Points points);
void settle_scene(Scene& scene, const std::filesystem::path& model);

/// Adds the clips of an FBX or glTF file, which needs no mesh, to a model. Bones and shapes are matched by name.
/// Fails with Fault::input.
void import_clips(Scene& scene, const std::filesystem::path& animation);

} // namespace wingbeat
