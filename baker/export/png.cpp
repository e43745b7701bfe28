#include "baker/export/png.h"

#include "base/image.h"
#include "formats/eight_bit.h"

namespace wingbeat {

std::vector<Attachment> write_pngs(const Bake& bake) {
    // An engine that counts rows from the bottom must still meet the high bytes first.
    const int first_shift = conventions_of(bake.engine).v_up ? 0 : 8;
    std::vector<Attachment> files;
    for_each_stored_texture(bake, [&](const DataTexture& texture) {
        if (texture.is_eight_bit()) {
            files.push_back({"png/" + texture.file, encode_data_png(texture)});
            return;
        }
        Image image{texture.width, 2 * texture.height};
        const std::size_t row = std::size_t{4} * texture.width;
        for (std::size_t first = 0; first < texture.halves.size(); first += row)
            for (const int shift : {first_shift, 8 - first_shift})
                for (const std::uint16_t half : std::span(texture.halves).subspan(first, row))
                    image.rgba.push_back(static_cast<std::uint8_t>(half >> shift));
        files.push_back({"png/" + to_utf8(from_utf8(texture.file).replace_extension(".png")), encode_png(image)});
    });
    return files;
}

} // namespace wingbeat
