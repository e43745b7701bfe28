#include "baker/preview/sheet.h"

#include <stb_easy_font.h>

#include <algorithm>
#include <array>

namespace wingbeat {

Image tile(const std::vector<Image>& pictures, int columns) {
    const std::size_t width = pictures.front().width, height = pictures.front().height;
    const int rows = (static_cast<int>(pictures.size()) + columns - 1) / columns;
    Image sheet{columns * pictures.front().width, rows * pictures.front().height};
    sheet.rgba.resize(std::size_t{4} * sheet.width * sheet.height);
    for (std::size_t i = 0; i < pictures.size(); ++i)
        for (std::size_t y = 0; y < height; ++y)
            std::copy_n(&pictures[i].rgba[4 * width * y], 4 * width,
                        &sheet.rgba[4 * ((i / columns * height + y) * sheet.width + i % columns * width)]);
    return sheet;
}

void caption(Image& picture, std::string text) {
    struct Corner {
        float x, y, z;
        std::uint32_t colour;
    };
    std::vector<std::array<Corner, 4>> strokes(32 * text.size());
    strokes.resize(stb_easy_font_print(6, 6, text.data(), nullptr, strokes.data(),
                                       static_cast<int>(strokes.size() * sizeof strokes[0])));

    // A mid grey shows on any background.
    constexpr std::array<std::uint8_t, 4> ink = {150, 158, 168, 255};
    const int scale = 1 + picture.width / 320;
    for (const std::array<Corner, 4>& stroke : strokes)
        for (int y = scale * static_cast<int>(stroke[0].y);
             y < std::min(scale * static_cast<int>(stroke[2].y), picture.height); ++y)
            for (int x = scale * static_cast<int>(stroke[0].x);
                 x < std::min(scale * static_cast<int>(stroke[2].x), picture.width); ++x)
                std::copy(ink.begin(), ink.end(), &picture.rgba[std::size_t{4} * (y * picture.width + x)]);
}

} // namespace wingbeat
