#pragma once

#include "baker/flow/strokes.h"
#include "baker/vat/encode/layout.h"

namespace wingbeat {

/// Draws the strokes of one material's triangles into their first UV set, which the layout must have. Empty if they
/// have no area there. Where UVs overlap, as those of mirrored wings do, the faster surface wins. The map is as small
/// as its error allows.
std::optional<DataTexture> draw_flowmap(const Job& job, const Layout& layout, std::uint32_t material,
                                        const Strokes& strokes, int largest_texture);

} // namespace wingbeat
