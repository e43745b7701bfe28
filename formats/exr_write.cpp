#include "base/parallel.h"
#include "formats/deflate.h"
#include "formats/exr.h"

#include <openexr.h>

#include <atomic>
#include <memory>

namespace wingbeat {
namespace {

constexpr int lines_per_chunk = 16;

/// The lines' channels in the order A, B, G, R, as EXR stores them.
void fill_planes(const DataTexture& texture, int first_line, std::vector<std::uint16_t>& planes) {
    const auto width = static_cast<std::size_t>(texture.width);
    const auto lines = static_cast<std::size_t>(std::min(lines_per_chunk, texture.height - first_line));
    planes.resize(4 * width * lines);
    for (std::size_t line = 0; line < lines; ++line) {
        const std::uint16_t* from = &texture.halves[4 * width * (first_line + line)];
        std::uint16_t* to = &planes[4 * width * line];
        for (std::size_t x = 0; x < width; ++x)
            for (std::size_t channel = 0; channel < 4; ++channel)
                to[(3 - channel) * width + x] = from[4 * x + channel];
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
    fill_planes(texture, static_cast<int>(chunk) * lines_per_chunk, zipper.planes);
    const std::size_t count = zipper.planes.size();
    zipper.deltas.resize(2 * count);
    std::uint8_t* low = zipper.deltas.data();
    std::uint8_t* high = low + count;
    const std::uint16_t* half = zipper.planes.data();
    low[0] = static_cast<std::uint8_t>(half[0]);
    high[0] = static_cast<std::uint8_t>((half[0] >> 8) - half[count - 1] + 128);
    for (std::size_t i = 1; i < count; ++i) {
        low[i] = static_cast<std::uint8_t>(half[i] - half[i - 1] + 128);
        high[i] = static_cast<std::uint8_t>((half[i] >> 8) - (half[i - 1] >> 8) + 128);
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
Bytes zip_chunk(Zipper& zipper) {
    zipper.zipped.resize(zipper.deltas.size() - 1);
    if (const std::size_t size = zipper.deflate(zipper.deltas, zipper.zipped))
        return {zipper.zipped.data(), zipper.zipped.data() + size};
    // A chunk that does not shrink is stored as it is.
    const auto* raw = reinterpret_cast<const std::uint8_t*>(zipper.planes.data());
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
        for (std::size_t i = next++; i < chunks.size(); i = next++) {
            load_chunk(zipper, texture, i);
            chunks[i] = zip_chunk(zipper);
        }
    });
    for (std::size_t i = 0; i < chunks.size(); ++i)
        check(exr_write_scanline_chunk(file, part, static_cast<int>(i) * lines_per_chunk, chunks[i].data(),
                                       chunks[i].size()));
    check(exr_finish(&file));
}

} // namespace wingbeat
