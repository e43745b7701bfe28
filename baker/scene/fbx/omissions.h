#pragma once

#include "baker/scene/fbx/document.h"
#include "baker/scene/scene.h"

namespace wingbeat::fbx {

/// Warns of whatever in the file changes the motion or the surface and is not evaluated.
void warn_of_omissions(Scene& scene, const Document& document);

} // namespace wingbeat::fbx
