#pragma once

#include "formats/bake.h"
#include "formats/plant.h"

namespace wingbeat {

/// Pivot Painter 2's two textures, and a mesh whose second UV set points into them. The plant's vertices are the
/// bake's, in order. Fails with Fault::limit if the layout cannot hold the plant.
std::vector<Attachment> write_pivot_painter(const Bake& bake, const Plant& found, const std::string& name,
                                            std::vector<std::string>& warnings);

} // namespace wingbeat
