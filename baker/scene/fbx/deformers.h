#pragma once

#include "baker/scene/fbx/read_rig.h"

namespace wingbeat::fbx {

/// A geometry's skin and shapes, as a mesh with a vertex for each control point and nothing else.
/// Adds the skin's joints to the scene, whose rest pose must be set.
Mesh read_deformers(Scene& scene, const RigSource& source, const Object& model, const Object& geometry);

} // namespace wingbeat::fbx
