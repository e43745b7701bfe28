#include "formats/deflate.h"

#include <igzip_lib.h>

#include <memory>

namespace wingbeat {

// One Huffman code for a whole texture. This is ISA-L's level 0, whose output is reproducible: that of levels 1 and 2
// depends on memory addresses.
Deflate fit_deflate(std::span<Bytes> samples) {
    const auto histogram = std::make_unique<isal_huff_histogram>();
    for (Bytes& sample : samples)
        isal_update_histogram(sample.data(), static_cast<int>(sample.size()), histogram.get());
    const auto code = std::make_shared<isal_hufftables>();
    if (isal_create_hufftables(code.get(), histogram.get()) != 0)
        return {};
    return [code, own = std::vector<isal_zstream>(1)](std::span<std::uint8_t> plain,
                                                      std::span<std::uint8_t> zipped) mutable -> std::size_t {
        isal_zstream& stream = own[0];
        isal_deflate_stateless_init(&stream);
        isal_deflate_set_hufftables(&stream, code.get(), IGZIP_HUFFTABLE_CUSTOM);
        stream.gzip_flag = IGZIP_ZLIB;
        stream.end_of_stream = 1;
        stream.next_in = plain.data();
        stream.avail_in = static_cast<std::uint32_t>(plain.size());
        stream.next_out = zipped.data();
        stream.avail_out = static_cast<std::uint32_t>(zipped.size());
        return isal_deflate_stateless(&stream) == COMP_OK ? stream.next_out - zipped.data() : 0;
    };
}

} // namespace wingbeat
