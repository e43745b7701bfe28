#pragma once

// Data textures of 8 bits a channel. In memory they are halves like the rest, which hold each 255th exactly enough.

#include "formats/bake.h"

namespace wingbeat {

Bytes to_bytes(const DataTexture& texture);
void set_bytes(DataTexture& texture, std::span<const std::uint8_t> rgba);

Bytes encode_data_png(const DataTexture& texture);

/// Fills the halves of a texture whose size is known. Fails with Fault::input.
void read_data_png(const std::filesystem::path& path, DataTexture& texture);

} // namespace wingbeat
