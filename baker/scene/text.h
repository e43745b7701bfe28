#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace wingbeat {

inline std::string_view as_text(std::span<const std::uint8_t> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// Changes ASCII letters only.
std::string lower_case(std::string text);

/// Keeps UTF-8, and reads any other byte as Latin-1: old exporters write names in the machine's code page.
std::string valid_utf8(std::string_view text);

/// Skips characters that are not base-64 digits.
std::string decode_base64(std::string_view text);

} // namespace wingbeat
