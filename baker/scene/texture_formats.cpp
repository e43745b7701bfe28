#include "baker/scene/texture_formats.h"

#include "baker/scene/text.h"

#include <IexBaseExc.h>
#include <ImfChannelList.h> // Or clang-tidy takes OpenEXR's bare declaration of Channel for the FBX reader's.
#include <ImfIO.h>
#include <ImfRgbaFile.h>
#include <glm/gtc/color_space.hpp>
#include <tiffio.h>
#include <webp/decode.h>

#include <algorithm>
#include <cstring>
#include <memory>

namespace wingbeat {
namespace {

using namespace std::string_view_literals;
using FileBytes = std::span<const std::uint8_t>;

bool is_exr(FileBytes file) {
    return as_text(file).starts_with("\x76\x2F\x31\x01");
}

bool is_tiff(FileBytes file) {
    const std::string_view start = as_text(file).substr(0, 4);
    return start == "II*\0"sv || start == "MM\0*"sv || start == "II+\0"sv || start == "MM\0+"sv;
}

std::optional<Image> blank_image(std::int64_t width, std::int64_t height) {
    constexpr int largest_side = 16384;
    if (width < 1 || height < 1 || width > largest_side || height > largest_side)
        return std::nullopt;
    return Image{static_cast<int>(width), static_cast<int>(height),
                 Bytes(static_cast<std::size_t>(4 * width * height))};
}

void store_texel(glm::vec4 texel, bool premultiplied, bool to_srgb, std::uint8_t* rgba) {
    if (premultiplied && texel.a > 0)
        texel = {glm::vec3(texel) / texel.a, texel.a};
    for (int channel = 0; channel < 4; ++channel)
        texel[channel] = texel[channel] > 0 ? std::min(texel[channel], 1.0F) : 0; // NaN too becomes 0.
    if (to_srgb)
        texel = glm::convertLinearToSRGB(texel);
    for (int channel = 0; channel < 4; ++channel)
        rgba[channel] = static_cast<std::uint8_t>(std::lround(255 * texel[channel]));
}

/// An embedded texture has no file for the libraries to open.
struct Cursor {
    FileBytes file;
    std::uint64_t position = 0;

    std::size_t read(void* destination, std::size_t wanted) {
        const FileBytes rest = file.subspan(std::min<std::uint64_t>(position, file.size()));
        const std::size_t count = std::min(wanted, rest.size());
        std::copy_n(rest.begin(), count, static_cast<std::uint8_t*>(destination));
        position += count;
        return count;
    }
};

std::optional<Image> decode_webp(FileBytes file) {
    int width = 0, height = 0;
    if (!WebPGetInfo(file.data(), file.size(), &width, &height))
        return std::nullopt;
    std::optional<Image> image = blank_image(width, height);
    if (!image || !WebPDecodeRGBAInto(file.data(), file.size(), image->rgba.data(), image->rgba.size(), 4 * width))
        return std::nullopt;
    return image;
}

struct ExrBytes : Imf::IStream {
    explicit ExrBytes(FileBytes file) : Imf::IStream("texture"), cursor{file} {}
    bool read(char* destination, int count) override {
        if (cursor.read(destination, count) != static_cast<std::size_t>(count))
            throw Iex::InputExc("cut short");
        return cursor.position < cursor.file.size();
    }
    std::uint64_t tellg() override { return cursor.position; }
    void seekg(std::uint64_t position) override { cursor.position = position; }

    Cursor cursor;
};

std::optional<Image> decode_exr(FileBytes file, bool is_colour) {
    try {
        ExrBytes stream(file);
        Imf::RgbaInputFile input(stream);
        const Imath::Box2i window = input.dataWindow();
        std::optional<Image> image =
            blank_image(std::int64_t{window.max.x} - window.min.x + 1, std::int64_t{window.max.y} - window.min.y + 1);
        if (!image || (input.channels() & (Imf::WRITE_RGB | Imf::WRITE_Y)) == 0)
            return std::nullopt;
        std::vector<Imf::Rgba> row(image->width);
        input.setFrameBuffer(row.data() - window.min.x, 1, 0);
        std::uint8_t* next = image->rgba.data();
        for (int y = 0; y < image->height; ++y) {
            input.readPixels(window.min.y + y);
            for (const Imf::Rgba& texel : row) {
                const bool is_grey = (input.channels() & (Imf::WRITE_G | Imf::WRITE_B | Imf::WRITE_Y)) == 0;
                store_texel(glm::vec4(float{texel.r}, float{is_grey ? texel.r : texel.g},
                                      float{is_grey ? texel.r : texel.b}, float{texel.a}),
                            true, is_colour, next);
                next += 4;
            }
        }
        return image;
    } catch (const Iex::BaseExc&) {
        return std::nullopt;
    }
}

using Tiff = std::unique_ptr<TIFF, decltype(&TIFFClose)>;

Tiff open_tiff(Cursor& cursor) {
    // Left alone, the library prints to standard error.
    const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                   TIFFOpenOptionsFree);
    const auto keep_quiet = [](TIFF*, void*, const char*, const char*, va_list) { return 1; };
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keep_quiet, nullptr);
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), keep_quiet, nullptr);
    const auto read = [](thandle_t handle, void* destination, tmsize_t count) {
        return static_cast<tmsize_t>(static_cast<Cursor*>(handle)->read(destination, count));
    };
    const auto write = [](thandle_t, void*, tmsize_t) -> tmsize_t { return 0; };
    const auto seek = [](thandle_t handle, toff_t offset, int whence) -> toff_t {
        Cursor& own = *static_cast<Cursor*>(handle);
        return own.position = offset + (whence == SEEK_CUR ? own.position : whence == SEEK_END ? own.file.size() : 0);
    };
    const auto close = [](thandle_t) { return 0; };
    const auto size = [](thandle_t handle) -> toff_t { return static_cast<Cursor*>(handle)->file.size(); };
    return {
        TIFFClientOpenExt("texture", "rm", &cursor, read, write, seek, close, size, nullptr, nullptr, options.get()),
        TIFFClose};
}

template <typename Number>
Number tiff_field(TIFF* tiff, std::uint32_t tag) {
    Number number = 0;
    TIFFGetFieldDefaulted(tiff, tag, &number);
    return number;
}

bool has_premultiplied_alpha(TIFF* tiff) {
    std::uint16_t count = 0;
    std::uint16_t* kinds = nullptr;
    return TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &count, &kinds) && count > 0 && kinds[0] == EXTRASAMPLE_ASSOCALPHA;
}

/// The library's own conversion, which takes every layout of integers.
bool read_integer_tiff(TIFF* tiff, Image& image) {
    const bool premultiplied = has_premultiplied_alpha(tiff);
    // It multiplies straight alpha in, which loses the colour of clear texels, unless told that this is done already.
    std::uint16_t count = 0;
    std::uint16_t* kinds = nullptr;
    if (TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &count, &kinds) && count > 0) {
        std::vector<std::uint16_t> associated(kinds, kinds + count);
        associated[0] = EXTRASAMPLE_ASSOCALPHA;
        TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, count, associated.data());
    }
    std::vector<std::uint32_t> texels(image.rgba.size() / 4);
    if (!TIFFReadRGBAImageOriented(tiff, image.width, image.height, texels.data(), ORIENTATION_TOPLEFT, 1))
        return false;
    for (std::size_t i = 0; i < texels.size(); ++i) {
        const glm::vec4 texel(TIFFGetR(texels[i]), TIFFGetG(texels[i]), TIFFGetB(texels[i]), TIFFGetA(texels[i]));
        store_texel(texel / 255.0F, premultiplied, false, &image.rgba[4 * i]);
    }
    return true;
}

/// Interleaved rows of 32-bit floats, which that conversion refuses.
bool read_float_tiff(TIFF* tiff, Image& image, bool is_colour) {
    const std::size_t samples = tiff_field<std::uint16_t>(tiff, TIFFTAG_SAMPLESPERPIXEL);
    if (samples < 1 || samples > 4 || tiff_field<std::uint16_t>(tiff, TIFFTAG_BITSPERSAMPLE) != 32 ||
        TIFFScanlineSize64(tiff) != samples * image.width * sizeof(float))
        return false;
    const bool premultiplied = has_premultiplied_alpha(tiff);
    const bool is_upside_down = tiff_field<std::uint16_t>(tiff, TIFFTAG_ORIENTATION) == ORIENTATION_BOTLEFT;
    std::vector<float> row(samples * image.width);
    for (int y = 0; y < image.height; ++y) {
        if (TIFFReadScanline(tiff, row.data(), y, 0) < 0)
            return false;
        std::uint8_t* next = &image.rgba[std::size_t{4} * image.width * (is_upside_down ? image.height - 1 - y : y)];
        for (std::size_t first = 0; first < row.size(); first += samples, next += 4) {
            const float* texel = &row[first];
            const glm::vec3 colour = samples < 3 ? glm::vec3(texel[0]) : glm::vec3(texel[0], texel[1], texel[2]);
            store_texel({colour, samples % 2 == 0 ? texel[samples - 1] : 1}, premultiplied, is_colour, next);
        }
    }
    return true;
}

std::optional<Image> decode_tiff(FileBytes file, bool is_colour) {
    Cursor cursor{file};
    const Tiff tiff = open_tiff(cursor);
    if (!tiff)
        return std::nullopt;
    std::optional<Image> image = blank_image(tiff_field<std::uint32_t>(tiff.get(), TIFFTAG_IMAGEWIDTH),
                                             tiff_field<std::uint32_t>(tiff.get(), TIFFTAG_IMAGELENGTH));
    const bool is_float = tiff_field<std::uint16_t>(tiff.get(), TIFFTAG_SAMPLEFORMAT) == SAMPLEFORMAT_IEEEFP;
    if (!image || !(is_float ? read_float_tiff(tiff.get(), *image, is_colour) : read_integer_tiff(tiff.get(), *image)))
        return std::nullopt;
    return image;
}

} // namespace

std::optional<Image> decode_texture(std::span<const std::uint8_t> file, bool is_colour) {
    if (as_text(file).starts_with("RIFF"))
        return decode_webp(file);
    if (is_tiff(file))
        return decode_tiff(file, is_colour);
    return is_exr(file) ? decode_exr(file, is_colour) : decode_image(file);
}

} // namespace wingbeat
