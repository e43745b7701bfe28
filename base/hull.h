#pragma once

#include "base/geometry.h"
#include "base/material.h"

#include <span>

namespace wingbeat {

/// Whether a mesh, given whole or in parts, is an inverted hull: a shell around a model, turned inside out in a
/// single-sided material, so that only its far side shows, as an outline. Most of its area must be in shells that are
/// closed but for small holes. A sheet never is.
bool is_inverted_hull(const Material& material, std::span<const Geometry* const> parts);

} // namespace wingbeat
