#pragma once

#include "base/image.h"
#include "base/material.h"

// A material as the blur and the previews show it. They know one colour with an alpha, so transmission becomes alpha.
namespace wingbeat {

/// `blend` for a material that transmits light.
AlphaMode shown_alpha_mode(const Material& material);

/// Whether transmission is worked out texel by texel, so that shown_picture() is this material's alone.
bool is_opacity_in_picture(const Material& material);

/// The base colour's factor, with transmission in its alpha unless that is in shown_picture().
glm::vec4 shown_colour(const Material& material);

/// How shown_picture() lies on the mesh.
const TextureUse& shown_texture(const Material& material);

/// The base colour's picture, with any textures that say where light passes in its alpha. One white pixel if there is
/// none, or it is a KTX2. Empty if it is damaged.
std::optional<Image> shown_picture(const Material& material, std::span<const Picture> pictures);

} // namespace wingbeat
