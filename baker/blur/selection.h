#pragma once

#include "baker/scene/scene.h"

namespace wingbeat {

/// For each triangle of each mesh in turn, whether one of `names` selects it. A name is that of a mesh, a material or
/// a bone with all below it, or "colour:r", ":g", ":b" or ":a" for where that channel of the vertex colour is over
/// half. Fails with Fault::usage if one selects nothing.
std::vector<bool> select_triangles(const Scene& scene, const std::vector<std::string>& names);

} // namespace wingbeat
