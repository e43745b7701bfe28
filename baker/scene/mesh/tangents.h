#pragma once

#include "baker/scene/scene.h"

namespace wingbeat {

/// Keeps the tangents that the mesh has, at unit length. Without any, generates them along the U of `uv_set`,
/// splitting vertices where the UVs are mirrored. Where neither serves, any perpendicular to the normal does.
void complete_tangents(Mesh& mesh, std::size_t uv_set);

} // namespace wingbeat
