#pragma once

// zlib streams for the EXR writer. The build picks deflate_isal.cpp, or deflate_openexr.cpp where there is no ISA-L.

#include "base/files.h"

#include <functional>

namespace wingbeat {

/// Gives the size of the stream that it wrote, or 0 if that does not fit. Each thread needs a copy of its own.
using Deflate = std::function<std::size_t(std::span<std::uint8_t> plain, std::span<std::uint8_t> zipped)>;

/// One that suits data like `samples`. It is empty if that fails.
Deflate fit_deflate(std::span<Bytes> samples);

} // namespace wingbeat
