#pragma once

#include "base/image.h"

namespace wingbeat {

/// Reads what decode_image() does, and WebP, TIFF and OpenEXR, which only the baker links. Empty if the bytes are none
/// of those, or over 16,384 pixels a side.
///
/// Floating-point texels are linear light or plain data. They are clipped to [0, 1], and encoded as sRGB if
/// `is_colour`; integer texels stay as they are.
std::optional<Image> decode_texture(std::span<const std::uint8_t> file, bool is_colour);

} // namespace wingbeat
