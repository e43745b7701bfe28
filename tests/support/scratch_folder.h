#pragma once

#include <filesystem>

namespace wingbeat::test {

/// A new, empty temporary folder, removed with its contents at the end of the scope.
struct ScratchFolder {
    ScratchFolder();
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    std::filesystem::path path;
};

} // namespace wingbeat::test
