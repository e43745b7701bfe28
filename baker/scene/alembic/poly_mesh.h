#pragma once

#include "baker/scene/alembic/archive.h"
#include "baker/scene/scene.h"

namespace wingbeat::alembic {

/// Adds a polygon mesh or a subdivision surface's cage, whose `.geom` has these parts, with a cache if its points move.
/// Returns its number of corners.
std::size_t add_poly_mesh(Scene& scene, Archive& archive, const Object& object, std::span<const Property> parts,
                          std::uint32_t node, Points points);

} // namespace wingbeat::alembic
