#pragma once

#include "base/image.h"

namespace wingbeat {

/// Pictures of one size in a grid, row by row.
Image tile(const std::vector<Image>& pictures, int columns);

/// Writes a few words of ASCII in the top left corner.
void caption(Image& picture, std::string text);

} // namespace wingbeat
