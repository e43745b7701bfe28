#pragma once

#include "baker/scene/scene.h"

namespace wingbeat {

/// Makes vertex i of the result a copy of vertex `sources[i]`, with its skin and morphs. Leaves the indices alone.
void copy_vertices(Mesh& mesh, std::span<const std::uint32_t> sources);

/// Merges vertices that are equal in every attribute and in `groups`, and drops those that no triangle uses.
/// Returns the old vertex that each new one came from.
std::vector<std::uint32_t> weld_geometry(Geometry& geometry, std::span<const std::uint32_t> groups);

/// Merges vertices that look alike and move alike.
void weld(Mesh& mesh);

/// Numbers the elements so that equal ones share a number, which is less than their count.
std::vector<std::uint32_t> number_alike(std::span<const glm::vec3> first, std::span<const glm::vec3> second);

} // namespace wingbeat
