#include "baker/scene/side_files.h"

#include "baker/scene/text.h"
#include "base/files.h"

#include <algorithm>

namespace wingbeat {

SideFiles beside(const std::filesystem::path& model) {
    return {.folder = std::filesystem::absolute(model).parent_path()};
}

bool look_for(SideFiles& files, std::string_view path) {
    const std::filesystem::path file = from_utf8(valid_utf8(path));
    if (!file.is_absolute())
        return false;
    const std::filesystem::path relative = file.lexically_proximate(files.folder);
    std::error_code problem;
    const bool exists = std::filesystem::is_regular_file(file, problem);
    // The libraries put the folder before absolute paths too, where no file will ever be.
    const std::string_view named = path.substr(std::min(to_utf8(files.folder).size(), path.size()));
    const bool hopeless = !exists && (named.starts_with("//") || named.find(':') != std::string_view::npos);
    if (!hopeless && std::find(files.sought.begin(), files.sought.end(), relative) == files.sought.end())
        files.sought.push_back(relative);
    return exists;
}

} // namespace wingbeat
