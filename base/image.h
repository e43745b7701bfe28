#pragma once

#include "base/files.h"

#include <optional>

namespace wingbeat {

/// 8-bit RGBA, top row first, alpha not premultiplied.
struct Image {
    int width = 0;
    int height = 0;
    Bytes rgba;
};

/// Reads PNG, JPEG, TGA, BMP, PSD or GIF. Empty if the bytes are none of those, or over 16,384 pixels a side.
std::optional<Image> decode_image(std::span<const std::uint8_t> file);

Bytes encode_png(const Image& image);

} // namespace wingbeat
