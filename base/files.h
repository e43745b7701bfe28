#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace wingbeat {

using Bytes = std::vector<std::uint8_t>;

/// All text in the project is UTF-8, whatever the platform's paths are.
std::string to_utf8(const std::filesystem::path& path);
std::filesystem::path from_utf8(std::string_view text);

std::span<const std::uint8_t> as_bytes(std::string_view text);

/// Fails with Fault::input.
Bytes read_file(const std::filesystem::path& path);

/// Fails with Fault::output.
void write_file(const std::filesystem::path& path, std::span<const std::uint8_t> bytes);

/// Fails with Fault::output, giving errno as the cause.
[[noreturn]] void fail_to_write(const std::filesystem::path& path);

} // namespace wingbeat
