#pragma once

#include "base/files.h"
#include "tests/support/scratch_folder.h"

namespace wingbeat::test {

/// A scratch folder that starts with the example cooker's assets.
struct Workshop : ScratchFolder {
    Workshop() { std::filesystem::copy(WINGBEAT_SOURCE_DIR "/examples/cooker/assets", path); }

    std::filesystem::path operator/(std::string_view name) const { return path / from_utf8(name); }

    std::filesystem::path put(std::string_view name, std::string_view text) const {
        std::filesystem::create_directories((*this / name).parent_path());
        write_file(*this / name, as_bytes(text));
        return *this / name;
    }

    std::string text(std::string_view name) const {
        const Bytes bytes = read_file(*this / name);
        return {bytes.begin(), bytes.end()};
    }
};

inline bool holds(std::string_view text, std::string_view words) {
    return text.find(words) != std::string_view::npos;
}

} // namespace wingbeat::test
