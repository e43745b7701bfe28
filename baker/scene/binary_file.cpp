#include "baker/scene/binary_file.h"

#include "baker/scene/text.h"
#include "base/error.h"

#include <cerrno>

namespace wingbeat {

BinaryFile::BinaryFile(const std::filesystem::path& file) : path(file), stream(file, std::ios::binary) {
    std::error_code problem(errno, std::generic_category());
    if (stream)
        size = std::filesystem::file_size(path, problem);
    if (!stream || problem)
        fail(Fault::input, "cannot read '{}': {}. Check the path and its permissions.", to_utf8(path),
             problem.message());
}

void BinaryFile::require(std::uint64_t offset, std::uint64_t count) const {
    if (offset > size || count > size - offset)
        fail_as_damaged(fmt::format("it ends after {} bytes", size));
}

Bytes BinaryFile::read(std::uint64_t offset, std::uint64_t count) {
    require(offset, count);
    Bytes bytes(count);
    stream.seekg(static_cast<std::streamoff>(offset));
    if (!stream.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(count)))
        fail_as_damaged("it could not be read to its end");
    return bytes;
}

bool BinaryFile::starts_with(std::string_view magic) {
    return size >= magic.size() && as_text(read(0, magic.size())) == magic;
}

void BinaryFile::fail_as_damaged(std::string_view evidence) const {
    fail(Fault::input, "'{}' is damaged or cut short ({}). Copy or export it again.", to_utf8(path), evidence);
}

} // namespace wingbeat
