#pragma once

#include "baker/scene/gltf/textures.h"

namespace wingbeat::gltf {

/// Whether a bake's mesh keeps a material extension of this name.
bool is_kept_material_extension(std::string_view name);

/// Copies those extensions, with each number brought into its specification's range. Warns of what it leaves out.
void read_material_extensions(Material& material, const tinygltf::ExtensionMap& extensions, TextureReader& textures);

/// Restates a KHR_materials_pbrSpecularGlossiness, which is archived and which engines are dropping.
void convert_specular_glossiness(Material& material, const Value& glossy, TextureReader& textures);

} // namespace wingbeat::gltf
