#pragma once

#include <filesystem>

namespace wingbeat {

/// A bake is written to a staging folder, and counts from the moment that folder is renamed to this.
/// Its files then move up one by one; until they all have, a reader looks here first.
inline std::filesystem::path commit_folder(const std::filesystem::path& folder) {
    return folder / ".wingbeat-commit";
}

/// There only while a writer holds the folder, or if one was killed.
inline std::filesystem::path lock_file(const std::filesystem::path& folder) {
    return folder / ".wingbeat-lock";
}

} // namespace wingbeat
