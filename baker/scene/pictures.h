#pragma once

#include "baker/scene/scene.h"

#include <array>
#include <optional>

namespace wingbeat {

/// Adds an image file as a PNG, JPEG or KTX2 and returns its index, or warns and returns -1 if it cannot be read.
/// `is_colour` says that it is sampled as sRGB, which matters to files of linear floats.
int add_picture(Scene& scene, std::string_view name, std::span<const std::uint8_t> file, bool is_colour = true);

/// The same for a texture that a model names by one or more paths, perhaps on the artist's own machine.
int add_picture_file(Scene& scene, const std::filesystem::path& model, std::span<const std::string_view> written_paths,
                     bool is_colour = true);

/// The file that add_picture_file() would read.
std::optional<std::filesystem::path> find_picture_file(const std::filesystem::path& model,
                                                       const std::vector<std::string>& written_paths);

/// The existing folders in which a missing texture is likely to turn up.
std::vector<std::filesystem::path> picture_folders(const std::filesystem::path& model,
                                                   const std::vector<std::string>& written_paths);

void drop_unused_pictures(Scene& scene);

} // namespace wingbeat
