#pragma once

#include "baker/lod/welded.h"

namespace wingbeat {

/// At most `triangles`, by merging whatever is near within each mesh. It heeds no border, so it always gets there, but
/// meshes may part, and one may be left empty.
std::vector<std::uint32_t> clustered(const Welded& model, std::span<const std::uint32_t> corners,
                                     std::span<const glm::vec3> points, std::size_t triangles);

} // namespace wingbeat
