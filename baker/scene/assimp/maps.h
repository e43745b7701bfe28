#pragma once

#include "baker/scene/scene.h"

// Other formats have a picture for each map, where glTF packs several into one.
namespace wingbeat::assimp {

/// Makes `opacity` the alpha of the base colour texture: its alpha channel if it has one, and its grey level if not.
void merge_opacity(Scene& scene, Material& material, const TextureUse& opacity);

/// Packs grey maps into glTF's metallic-roughness texture. Either may be unused.
void merge_metallic_roughness(Scene& scene, Material& material, const TextureUse& metallic,
                              const TextureUse& roughness);

/// For formats that have no alpha mode: chooses one from the base colour and its texture.
/// Unless `alpha_is_opacity`, the texture's alpha may hold anything, and counts only if it looks like a cut-out.
void choose_alpha_mode(const Scene& scene, Material& material, bool alpha_is_opacity);

} // namespace wingbeat::assimp
