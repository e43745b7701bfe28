#pragma once

#include "base/files.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <fstream>

namespace wingbeat {

template <typename Number>
Number number_at(const std::uint8_t* bytes, std::endian order = std::endian::little) {
    std::array<std::uint8_t, sizeof(Number)> copy{};
    std::memcpy(copy.data(), bytes, copy.size());
    if (order != std::endian::native)
        std::ranges::reverse(copy);
    return std::bit_cast<Number>(copy);
}

/// A file that may be too large for memory. All that goes wrong fails with Fault::input, and names it.
class BinaryFile {
public:
    explicit BinaryFile(const std::filesystem::path& file);

    /// Fails unless the file holds all of this.
    void require(std::uint64_t offset, std::uint64_t count) const;

    Bytes read(std::uint64_t offset, std::uint64_t count);

    template <typename Number>
    Number number(std::uint64_t offset, std::endian order = std::endian::little) {
        return number_at<Number>(read(offset, sizeof(Number)).data(), order);
    }

    bool starts_with(std::string_view magic);

    [[noreturn]] void fail_as_damaged(std::string_view evidence) const;

    std::filesystem::path path;
    std::uint64_t size = 0;

private:
    std::ifstream stream;
};

} // namespace wingbeat
