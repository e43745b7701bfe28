#pragma once

#include "baker/scene/scene.h"

namespace wingbeat {

/// What a list such as "auto,Antenna,-Tail" asks for. The flags are for each triangle of each mesh in turn.
struct Selection {
    bool automatic = true; ///< The list has "auto", or adds nothing.
    std::vector<bool> added;
    std::vector<bool> removed;
};

/// A name is that of a mesh, a material or a bone with all below it, or "colour:r", ":g", ":b" or ":a" for where that
/// channel of the vertex colour is over half. Fails with Fault::usage if one selects nothing.
Selection select_triangles(const Scene& scene, const std::vector<std::string>& names);

} // namespace wingbeat
