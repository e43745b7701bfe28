#pragma once

#include "baker/scene/usd/materials.h"
#include "baker/scene/usd/rig.h"

namespace wingbeat::usd {

/// Adds a Mesh prim as it is at a time code, with its skin, its shapes, and a cache if its points have samples.
/// Returns its number of corners.
std::size_t add_usd_mesh(Scene& scene, Rig& rig, Looks& looks, const RigPrim& prim, double time_code, Points points);

} // namespace wingbeat::usd
