#include "base/file_names.h"

#include <algorithm>
#include <cctype>
#include <string>

namespace wingbeat {

bool is_device_name(std::string_view name) {
    std::string stem(name.substr(0, name.find('.')));
    std::ranges::transform(stem, stem.begin(), [](unsigned char letter) { return std::tolower(letter); });
    if (stem.size() == 4 && stem[3] >= '0' && stem[3] <= '9')
        return stem.starts_with("com") || stem.starts_with("lpt");
    return stem == "con" || stem == "prn" || stem == "aux" || stem == "nul";
}

bool is_plain_name(std::string_view file) {
    constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-";
    for (std::size_t start = 0; start <= file.size();) {
        const std::string_view part = file.substr(start, file.find('/', start) - start);
        if (part.empty() || part.find_first_not_of(allowed) != std::string_view::npos || part.starts_with('.') ||
            part.ends_with('.') || is_device_name(part))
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
