#pragma once

#include "baker/scene/scene.h"

#include <assimp/scene.h>

// Assimp's meshes and materials, in glTF's conventions.
namespace wingbeat::assimp {

/// Keeps Assimp's vertex numbering, and only the triangles.
Geometry read_geometry(const aiMesh& mesh);

/// Whether any face has more than four corners. read_geometry() cuts quads as Assimp does, and sooner.
bool needs_triangulating(const aiScene& scene);

/// Empty for a null array.
std::vector<glm::vec3> read_vectors(const aiVector3D* vectors, unsigned count);

/// Gives the picture for a path in a material, and its wrapping if Assimp does not know it. A texture
/// that is not a colour holds data, such as normals.
using TextureFinder = std::function<TextureUse(const std::string& path, bool is_colour)>;

/// May add pictures to the scene, where glTF packs several maps into one.
Material read_material(Scene& scene, const aiMaterial& source, const TextureFinder& find_texture);

} // namespace wingbeat::assimp
