#pragma once

// A manifest or a stamp names files that get read, replaced and removed, so none may lie outside its folder.

#include <filesystem>
#include <string_view>

namespace wingbeat {

/// Whether Windows takes this for a device in any folder, as it does "nul" and "COM1.exr".
bool is_device_name(std::string_view name);

/// A letter, a digit, one of "._-", or a part of a character that is not ASCII.
bool is_plain_byte(char byte);

/// Those, in folders parted by "/". No part is a device's name, or starts or ends with a dot.
bool is_plain_name(std::string_view file);

/// The first step from `folder` to `file` that is there but is the wrong kind of thing, such as a symbolic link, a
/// pipe, or a file in place of a folder. Empty if there is none.
std::filesystem::path obstacle_to(const std::filesystem::path& folder, const std::filesystem::path& file);

} // namespace wingbeat
