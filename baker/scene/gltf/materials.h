#pragma once

#include "baker/scene/gltf/document.h"
#include "baker/scene/scene.h"

namespace wingbeat::gltf {

/// Adds the file's materials at their own indices, with their pictures. `path` is the file's.
void add_materials(Scene& scene, const tinygltf::Model& model, const std::filesystem::path& path);

} // namespace wingbeat::gltf
