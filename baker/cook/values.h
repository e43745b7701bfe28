#pragma once

// The text of one option's value. Each fails with Fault::usage, saying what it expected.

#include "baker/scene/ranges.h"
#include "baker/vat/goals.h"

#include <optional>

namespace wingbeat {

double parse_number(std::string_view text, double least, double most);
int parse_count(std::string_view text, int least, int most);

/// "a,b" as its parts, without the spaces around them.
std::vector<std::string> split_list(std::string_view text);

/// Three or six hex digits, with or without #, as sRGB from 0 to 1. Empty if it is not that.
std::optional<glm::vec3> hex_colour(std::string_view text);

/// A hex colour as linear light.
glm::vec3 parse_light(std::string_view text);

/// Such as 1mm, 0.2cm, 0.001m or 0.1%.
Tolerance parse_tolerance(std::string_view text);

/// Such as 4096, 1.5MB or 512 KiB. 0 for "none".
std::size_t parse_bytes(std::string_view text);

/// Such as flap=10-34 in frames, or flap=0.5s-2s.
ClipRange parse_range(std::string_view text);

/// The index of `text` among `words`.
std::size_t parse_word(std::string_view text, const std::vector<std::string>& words);

} // namespace wingbeat
