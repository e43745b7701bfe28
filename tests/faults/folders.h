#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace wingbeat::test {

inline const std::filesystem::path stored_bakes = WINGBEAT_SOURCE_DIR "/tests/compatibility/version-1";
inline const std::string blade_model = (stored_bakes / "sources" / "blade.glb").string();

/// Everything within a folder, by its path from there. A folder's text is empty.
using Contents = std::map<std::string, std::string>;

Contents contents_of(const std::filesystem::path& folder);

/// Makes `to` a copy of `from`, whatever it held.
void copy_folder(const std::filesystem::path& from, const std::filesystem::path& to);

std::string read_text(const std::filesystem::path& file);

/// `usual`, times the environment's WINGBEAT_TRIALS for a longer search.
int trials(int usual);

} // namespace wingbeat::test
