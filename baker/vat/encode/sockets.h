#pragma once

#include "baker/scene/scene.h"
#include "formats/bake.h"

namespace wingbeat {

/// The node that --socket names. Fails with Fault::usage, listing some that there are.
std::uint32_t find_socket(const Scene& scene, const std::string& name);

/// Keeps a point `lever` metres from the node within `metres`. Fails with Fault::limit.
Socket bake_socket(const Scene& scene, const Clip& clip, std::uint32_t node, double metres, double lever,
                   int largest_texture);

} // namespace wingbeat
