#pragma once

#include "formats/bake.h"

namespace wingbeat::cli {

/// Each clip with its frames, error and blur.
std::string describe_clips(const Bake& bake);

/// One line on where the textures' bytes go.
std::string describe_bytes(const Bake& bake);

/// One line on what beats or spins.
std::string describe_beat(const std::string& name, bool spins, double period, int repeats, double sweep);

std::string count_of(std::size_t count, std::string_view one, std::string_view many = {});

} // namespace wingbeat::cli
