#include "base/file_names.h"

#include <algorithm>
#include <cctype>
#include <string>

namespace wingbeat {

bool is_device_name(std::string_view name) {
    std::string stem(name.substr(0, name.find('.')));
    std::ranges::transform(stem, stem.begin(), [](unsigned char letter) { return std::tolower(letter); });
    // It counts the superscripts 1, 2 and 3 as digits.
    const std::string number = stem.substr(std::min<std::size_t>(stem.size(), 3));
    if ((number.size() == 1 && std::isdigit(static_cast<unsigned char>(number[0]))) || number == "\xC2\xB9" ||
        number == "\xC2\xB2" || number == "\xC2\xB3")
        return stem.starts_with("com") || stem.starts_with("lpt");
    return stem == "con" || stem == "prn" || stem == "aux" || stem == "nul";
}

bool is_plain_byte(char byte) {
    constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-";
    return (byte & 0x80) != 0 || allowed.find(byte) != std::string_view::npos;
}

bool is_plain_name(std::string_view file) {
    for (std::size_t start = 0; start <= file.size();) {
        const std::string_view part = file.substr(start, file.find('/', start) - start);
        if (part.empty() || !std::ranges::all_of(part, is_plain_byte) || part.starts_with('.') || part.ends_with('.') ||
            is_device_name(part))
            return false;
        start += part.size() + 1;
    }
    return true;
}

std::filesystem::path obstacle_to(const std::filesystem::path& folder, const std::filesystem::path& file) {
    using Type = std::filesystem::file_type;
    std::filesystem::path path = folder;
    for (auto part = file.begin(); part != file.end();) {
        path /= *part;
        const Type wanted = ++part == file.end() ? Type::regular : Type::directory;
        std::error_code unreadable; // Whoever opens it next gives the reason.
        const Type type = std::filesystem::symlink_status(path, unreadable).type();
        if (unreadable || type == Type::not_found)
            break;
        if (type != wanted)
            return path;
    }
    return {};
}

} // namespace wingbeat
