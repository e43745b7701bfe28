#pragma once

#include "formats/bake.h"

namespace wingbeat {

/// Single-part scanline RGBA, all half, ZIP. Fails with Fault::output.
void write_exr(const std::filesystem::path& path, const DataTexture& texture);

/// Fills the halves of a texture whose size is known. Fails with Fault::input.
void read_exr(const std::filesystem::path& path, DataTexture& texture);

} // namespace wingbeat
