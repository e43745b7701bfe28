#pragma once

// What a bake that was read must satisfy, so that playback stays inside its textures and its loops end. Each fails
// with Fault::input.

#include "formats/bake.h"

namespace wingbeat {

void check_manifest(const Bake& bake);

/// The meshes and texels, of a bake whose manifest has passed.
void check_contents(const Bake& bake);

/// Fails unless `condition` holds, saying that `what` does not agree with the rest.
void require_agreement(bool condition, std::string_view what);

} // namespace wingbeat
