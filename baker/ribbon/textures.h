#pragma once

#include "baker/ribbon/options.h"
#include "base/material.h"

namespace wingbeat {

/// The four textures of Ribbons, each generated or read from the artist's file. Warns of one whose edges would show.
/// Fails with Fault::input.
std::array<Picture, 4> make_textures(const RibbonOptions& options, std::vector<std::string>& warnings);

} // namespace wingbeat
