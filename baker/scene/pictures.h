#pragma once

#include "baker/scene/scene.h"

namespace wingbeat {

/// Adds an image file as a PNG, JPEG or KTX2 and returns its index, or warns and returns -1 if it cannot be read.
/// `is_colour` says that it is sampled as sRGB, which matters to files of linear floats.
int add_picture(Scene& scene, std::string_view name, std::span<const std::uint8_t> file, bool is_colour = true);

/// The same for a texture that a model names by one or more paths, perhaps on the artist's own machine.
int add_picture_file(Scene& scene, const std::filesystem::path& model, std::span<const std::string_view> written_paths,
                     bool is_colour = true);

void drop_unused_pictures(Scene& scene);

} // namespace wingbeat
