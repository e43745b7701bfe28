#pragma once

#include "baker/scene/deform/motion_bounds.h"

namespace wingbeat {

/// A hash for each vertex, equal where vertices have the same influences.
std::vector<std::uint64_t> skin_keys(const Mesh& mesh);

/// The same for vertices that take the same path in every clip. With `still`, all that never move are alike.
std::vector<std::uint64_t> path_keys(const Scene& scene, const Mesh& mesh, const Stillness* still);

} // namespace wingbeat
