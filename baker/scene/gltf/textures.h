#pragma once

#include "baker/scene/gltf/document.h"
#include "baker/scene/gltf/values.h"
#include "baker/scene/scene.h"

namespace wingbeat::gltf {

/// Adds each of a file's images to the scene, when a texture first uses it.
struct TextureReader {
    Scene& scene;
    const tinygltf::Model& model;
    const std::filesystem::path& path;
    std::map<int, int> picture_of_image;
};

/// Unused for an index of -1, or if no picture can be read. `transform` is a KHR_texture_transform, or null.
TextureUse read_texture(TextureReader& reader, int index, int uv_set, const Value& transform);

/// The same for a texture that an extension names.
TextureUse read_texture(TextureReader& reader, const Value& info);

/// Quantisers shrink UVs into a corner, and make up for it with a texture transform. This puts the UVs back wherever
/// all of a material's textures agree on one, since flowmaps are laid out in them.
void restore_quantised_uvs(Scene& scene);

} // namespace wingbeat::gltf
