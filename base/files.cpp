#include "base/files.h"

#include "base/error.h"

#include <cerrno>
#include <fstream>

namespace wingbeat {

std::string to_utf8(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

std::filesystem::path from_utf8(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

std::span<const std::uint8_t> as_bytes(std::string_view text) {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

Bytes read_file(const std::filesystem::path& path) {
    std::error_code problem;
    const auto size = std::filesystem::file_size(path, problem);
    if (!problem) {
        Bytes bytes(size);
        std::ifstream file(path, std::ios::binary);
        if (file.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(size)))
            return bytes;
        problem.assign(errno, std::generic_category());
    }
    fail(Fault::input, "cannot read '{}': {}. Check the path and its permissions.", to_utf8(path), problem.message());
}

void write_file(const std::filesystem::path& path, std::span<const std::uint8_t> bytes) {
    std::ofstream file(path, std::ios::binary);
    file.write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
    file.close();
    if (!file)
        fail_to_write(path);
}

void fail_to_write(const std::filesystem::path& path) {
    fail(Fault::output, "cannot write '{}': {}. Choose a writable folder with enough free space.", to_utf8(path),
         std::generic_category().message(errno));
}

} // namespace wingbeat
