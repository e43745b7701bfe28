#include "baker/preview/apng.h"

#include <libdeflate.h>

#include <algorithm>
#include <cmath>

namespace wingbeat {
namespace {

// encode_png() writes the signature and IHDR, one IDAT, and IEND.
constexpr std::ptrdiff_t header_end = 33, size_start = 16, data_start = 41, data_trailer = 16;

void append_word(Bytes& bytes, std::size_t word) {
    for (int shift = 24; shift >= 0; shift -= 8)
        bytes.push_back(static_cast<std::uint8_t>(word >> shift));
}

void append_chunk(Bytes& file, std::string_view type, const Bytes& data) {
    append_word(file, data.size());
    const std::size_t start = file.size();
    file.insert(file.end(), type.begin(), type.end());
    file.insert(file.end(), data.begin(), data.end());
    append_word(file, libdeflate_crc32(0, &file[start], file.size() - start));
}

} // namespace

Bytes encode_apng(const std::vector<Bytes>& frames, double fps) {
    Bytes file(frames.front().begin(), frames.front().begin() + header_end);
    Bytes animation;
    append_word(animation, frames.size());
    append_word(animation, 0); // Plays for ever.
    append_chunk(file, "acTL", animation);

    // A frame's delay is a fraction of two 16-bit numbers.
    const auto numerator = static_cast<std::size_t>(std::clamp(60000 / fps, 1.0, 1000.0));
    const auto denominator = static_cast<std::size_t>(std::lround(static_cast<double>(numerator) * fps));
    std::size_t sequence = 0;
    for (const Bytes& frame : frames) {
        Bytes control;
        append_word(control, sequence++);
        control.insert(control.end(), frame.begin() + size_start, frame.begin() + size_start + 8);
        for (const std::size_t word : {std::size_t{0}, std::size_t{0}, numerator << 16 | denominator})
            append_word(control, word);
        control.insert(control.end(), {0, 0}); // Each frame replaces the last.
        append_chunk(file, "fcTL", control);

        const bool first = &frame == &frames.front();
        Bytes data;
        if (!first)
            append_word(data, sequence++);
        data.insert(data.end(), frame.begin() + data_start, frame.end() - data_trailer);
        append_chunk(file, first ? "IDAT" : "fdAT", data);
    }
    append_chunk(file, "IEND", {});
    return file;
}

} // namespace wingbeat
