#pragma once

// Finding the textures and caches that a model names, perhaps by their paths on the artist's own machine.

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace wingbeat {

/// A path as any system wrote it.
std::filesystem::path portable_path(std::string_view written);

std::optional<std::filesystem::path> find_named_file(const std::filesystem::path& model,
                                                     const std::vector<std::string>& written_paths);

/// The existing folders in which a missing file is likely to turn up.
std::vector<std::filesystem::path> likely_folders(const std::filesystem::path& model,
                                                  const std::vector<std::string>& written_paths);

} // namespace wingbeat
