#include "base/parallel.h"
#include "formats/deflate.h"
#include "formats/exr.h"

#include <openexr.h>

#include <atomic>
#include <memory>

namespace wingbeat {
namespace {

constexpr int lines_per_chunk = 16;

// With their pointers restricted, compilers turn these two into vector code.

/// One line's channels in the order A, B, G, R, as EXR stores them.
void fill_planes(const std::uint16_t* __restrict line, std::size_t width, std::uint16_t* __restrict planes) {
    for (std::size_t x = 0; x < width; ++x) {
        planes[x] = line[4 * x + 3];
        planes[width + x] = line[4 * x + 2];
        planes[2 * width + x] = line[4 * x + 1];
        planes[3 * width + x] = line[4 * x];
    }
}

/// `halves` starts with the one before the first.
void take_differences(const std::uint16_t* __restrict halves, std::size_t count, std::uint8_t* __restrict low,
                      std::uint8_t* __restrict high) {
    for (std::size_t i = 0; i < count; ++i) {
        low[i] = static_cast<std::uint8_t>(halves[i + 1] - halves[i] + 128);
        high[i] = static_cast<std::uint8_t>((halves[i + 1] >> 8) - (halves[i] >> 8) + 128);
    }
}

/// What one thread keeps from chunk to chunk, since fresh memory costs as much as filling it.
struct Zipper {
    Deflate deflate;
    std::vector<std::uint16_t> planes;
    Bytes deltas, zipped;
};

/// What EXR's ZIP deflates: all low bytes, then all high bytes, each as its difference from the one before.
void load_chunk(Zipper& zipper, const DataTexture& texture, std::size_t chunk) {
    const auto width = static_cast<std::size_t>(texture.width);
    const std::size_t first_line = chunk * lines_per_chunk;
    const std::size_t lines = std::min<std::size_t>(lines_per_chunk, texture.height - first_line);
    const std::size_t count = 4 * width * lines;
    zipper.deltas.resize(2 * count);
    zipper.planes.resize(4 * width + 1);
    std::uint16_t* planes = zipper.planes.data();
    // The first low byte is stored as it is, and the first high byte follows the last low one.
    planes[0] = static_cast<std::uint16_t>(texture.halves[4 * width * (first_line + lines) - 4] << 8 | 128);
    for (std::size_t line = 0; line < lines; ++line) {
        fill_planes(&texture.halves[4 * width * (first_line + line)], width, planes + 1);
        std::uint8_t* low = &zipper.deltas[4 * width * line];
        take_differences(planes, 4 * width, low, low + count);
        planes[0] = planes[4 * width];
    }
}

Deflate fit_to_chunks(const DataTexture& texture, std::size_t chunks) {
    std::vector<Bytes> samples(std::min<std::size_t>(chunks, 8));
    Zipper zipper;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        load_chunk(zipper, texture, chunks * (2 * i + 1) / (2 * samples.size()));
        samples[i] = std::move(zipper.deltas);
    }
    return fit_deflate(samples);
}

/// OpenEXR 3.1 does this through zlib, which takes ten times as long and would be half of a large bake.
Bytes zip_chunk(Zipper& zipper, const DataTexture& texture, std::size_t chunk) {
    load_chunk(zipper, texture, chunk);
    zipper.zipped.resize(zipper.deltas.size() - 1);
    if (const std::size_t size = zipper.deflate(zipper.deltas, zipper.zipped))
        return {zipper.zipped.data(), zipper.zipped.data() + size};
    // A chunk that does not shrink is stored as it is.
    const auto width = static_cast<std::size_t>(texture.width);
    std::vector<std::uint16_t> planes(zipper.deltas.size() / 2);
    for (std::size_t at = 0; at < planes.size(); at += 4 * width)
        fill_planes(&texture.halves[4 * width * lines_per_chunk * chunk + at], width, &planes[at]);
    const auto* raw = reinterpret_cast<const std::uint8_t*>(planes.data());
    return {raw, raw + zipper.deltas.size()};
}

} // namespace

void write_exr(const std::filesystem::path& path, const DataTexture& texture) {
    const auto check = [&](exr_result_t result) {
        if (result != EXR_ERR_SUCCESS)
            fail_to_write(path);
    };
    exr_context_initializer_t settings = EXR_DEFAULT_CONTEXT_INITIALIZER;
    settings.error_handler_fn = [](exr_const_context_t, exr_result_t, const char*) {};
    exr_context_t file = nullptr;
    const std::unique_ptr<exr_context_t, decltype(&exr_finish)> closer(&file, exr_finish);
    check(exr_start_write(&file, to_utf8(path).c_str(), EXR_WRITE_FILE_DIRECTLY, &settings));
    int part = 0;
    check(exr_add_part(file, nullptr, EXR_STORAGE_SCANLINE, &part));
    check(exr_initialize_required_attr_simple(file, part, texture.width, texture.height, EXR_COMPRESSION_ZIP));
    for (const char* channel : {"A", "B", "G", "R"})
        check(exr_add_channel(file, part, channel, EXR_PIXEL_HALF, EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1));
    check(exr_write_header(file));

    std::vector<Bytes> chunks((texture.height + lines_per_chunk - 1) / lines_per_chunk);
    const Deflate deflate = fit_to_chunks(texture, chunks.size());
    if (!deflate)
        fail_to_write(path);
    std::atomic<std::size_t> next = 0;
    parallel_for(chunks.size(), 1, [&](std::size_t) {
        if (next >= chunks.size())
            return;
        Zipper zipper{deflate};
        for (std::size_t i = next++; i < chunks.size(); i = next++)
            chunks[i] = zip_chunk(zipper, texture, i);
    });
    for (std::size_t i = 0; i < chunks.size(); ++i)
        check(exr_write_scanline_chunk(file, part, static_cast<int>(i) * lines_per_chunk, chunks[i].data(),
                                       chunks[i].size()));
    check(exr_finish(&file));
}

} // namespace wingbeat
