#include "formats/eight_bit.h"

#include "base/image.h"
#include "formats/check_bake.h"

#include <glm/gtc/packing.hpp>

namespace wingbeat {

Bytes to_bytes(const DataTexture& texture) {
    Bytes rgba(texture.halves.size());
    static const Bytes byte_of_half = [] {
        Bytes table(1 << 16);
        for (std::uint16_t half = 0; half < 0x7C00; ++half)
            table[half] = glm::packUnorm1x8(glm::unpackHalf1x16(half));
        return table;
    }();
    std::ranges::transform(texture.halves, rgba.begin(), [](std::uint16_t half) { return byte_of_half[half]; });
    return rgba;
}

void set_bytes(DataTexture& texture, std::span<const std::uint8_t> rgba) {
    texture.halves.resize(rgba.size());
    std::array<std::uint16_t, 256> half_of_byte{};
    for (std::size_t byte = 0; byte < half_of_byte.size(); ++byte)
        half_of_byte[byte] = glm::packHalf1x16(glm::unpackUnorm1x8(static_cast<std::uint8_t>(byte)));
    std::ranges::transform(rgba, texture.halves.begin(), [&](std::uint8_t byte) { return half_of_byte[byte]; });
}

Bytes encode_data_png(const DataTexture& texture) {
    return encode_png({texture.width, texture.height, to_bytes(texture)});
}

void read_data_png(const std::filesystem::path& path, DataTexture& texture) {
    const std::optional<Image> image = decode_image(read_file(path));
    require_agreement(image && image->width == texture.width && image->height == texture.height, texture.file);
    set_bytes(texture, image->rgba);
}

} // namespace wingbeat
