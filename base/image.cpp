#include "base/image.h"

#include <stb_image.h>
#include <stb_image_write.h>

#include <memory>

namespace wingbeat {

std::optional<Image> decode_image(std::span<const std::uint8_t> file) {
    constexpr int largest_side = 16384;
    const int size = static_cast<int>(file.size());
    Image image;
    if (!stbi_info_from_memory(file.data(), size, &image.width, &image.height, nullptr) || image.width > largest_side ||
        image.height > largest_side)
        return std::nullopt;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load_from_memory(file.data(), size, &image.width, &image.height, nullptr, 4), stbi_image_free);
    if (!pixels || image.width < 1 || image.height < 1)
        return std::nullopt;
    image.rgba.assign(pixels.get(), pixels.get() + std::size_t{4} * image.width * image.height);
    return image;
}

Bytes encode_png(const Image& image) {
    Bytes file;
    const auto append = [](void* context, void* data, int size) {
        const auto* first = static_cast<const std::uint8_t*>(data);
        auto& bytes = *static_cast<Bytes*>(context);
        bytes.insert(bytes.end(), first, first + size);
    };
    if (!stbi_write_png_to_func(append, &file, image.width, image.height, 4, image.rgba.data(), 4 * image.width))
        throw std::bad_alloc();
    return file;
}

} // namespace wingbeat
