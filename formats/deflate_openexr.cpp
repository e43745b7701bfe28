#include "formats/deflate.h"

#include <openexr.h>

namespace wingbeat {

Deflate fit_deflate(std::span<Bytes> /*samples*/) {
    return [](std::span<std::uint8_t> plain, std::span<std::uint8_t> zipped) {
        constexpr int fastest = 1;
        std::size_t size = 0;
        const exr_result_t result =
            exr_compress_buffer(nullptr, fastest, plain.data(), plain.size(), zipped.data(), zipped.size(), &size);
        return result == EXR_ERR_SUCCESS ? size : 0;
    };
}

} // namespace wingbeat
