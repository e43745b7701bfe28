#pragma once

#include "baker/scene/gltf/document.h"
#include "baker/scene/scene.h"

namespace wingbeat::gltf {

/// Adds the file's materials at their own indices, with their pictures. `path` is the file's.
void add_materials(Scene& scene, const tinygltf::Model& model, const std::filesystem::path& path);

/// The materials that primitives need beyond those, by a primitive's own material and its variants' names and
/// materials.
using AddedMaterials = std::map<std::pair<int, std::map<std::string, std::uint32_t>>, std::uint32_t>;

/// A primitive's material in the scene. It is added if it is glTF's default, or has variants.
std::uint32_t material_of(Scene& scene, AddedMaterials& added, const tinygltf::Model& model,
                          const tinygltf::Primitive& primitive);

/// A volume's thickness is in its mesh's own units, and a bake's meshes are in the world's.
void move_thickness_to_world(Scene& scene);

} // namespace wingbeat::gltf
