#include "baker/scene/named_files.h"

#include "baker/scene/text.h"
#include "base/files.h"

#include <algorithm>

namespace wingbeat {
namespace {

namespace fs = std::filesystem;

/// Windows ignores case, so a file made there may name `Wing.PNG` and mean `wing.png`.
std::optional<fs::path> find_ignoring_case(const fs::path& folder, const std::string& name) {
    std::error_code problem;
    if (fs::exists(folder / from_utf8(name), problem))
        return folder / from_utf8(name);
    std::optional<fs::path> found;
    for (fs::directory_iterator entry(folder, problem), end; !problem && entry != end; entry.increment(problem))
        if (lower_case(to_utf8(entry->path().filename())) == lower_case(name) && (!found || entry->path() < *found))
            found = entry->path();
    return found;
}

std::optional<fs::path> find_file(const fs::path& folder, const fs::path& relative) {
    std::optional<fs::path> found = folder;
    for (const fs::path& part : relative)
        if (found)
            found = find_ignoring_case(*found, to_utf8(part));
    std::error_code problem;
    return found && fs::is_regular_file(*found, problem) ? found : std::nullopt;
}

std::vector<fs::path> usual_folders(const fs::path& model) {
    const fs::path extracted = model.filename().replace_extension(".fbm"); // Where FBX tools unpack embedded files.
    return {extracted, "textures", "../textures", "sourceimages", "../sourceimages"};
}

std::optional<fs::path> find_by_path(const fs::path& model, const fs::path& written) {
    const fs::path model_folder = model.has_parent_path() ? model.parent_path() : ".";
    std::error_code problem;
    if (fs::is_regular_file(model_folder / written, problem))
        return model_folder / written;

    // A dead path's last few folders often came along with the model.
    const fs::path relative = written.relative_path();
    for (auto first = relative.begin(); first != relative.end(); ++first) {
        fs::path tail;
        std::for_each(first, relative.end(), [&](const fs::path& part) { tail /= part; });
        if (auto found = find_file(model_folder, tail))
            return found;
    }
    for (const fs::path& folder : usual_folders(model))
        if (auto found = find_file(model_folder, folder / written.filename()))
            return found;
    return std::nullopt;
}

} // namespace

fs::path portable_path(std::string_view written) {
    std::string text = valid_utf8(written);
    std::replace(text.begin(), text.end(), '\\', '/');
    return from_utf8(text);
}

std::optional<fs::path> find_named_file(const fs::path& model, const std::vector<std::string>& written_paths) {
    for (const std::string& written : written_paths)
        if (auto path = find_by_path(model, portable_path(written)))
            return path;
    return std::nullopt;
}

std::vector<fs::path> likely_folders(const fs::path& model, const std::vector<std::string>& written_paths) {
    std::vector<fs::path> places = usual_folders(model);
    places.emplace_back(".");
    for (const std::string& written : written_paths)
        places.push_back(portable_path(written).parent_path());
    std::vector<fs::path> folders;
    for (const fs::path& place : places)
        if (std::error_code problem; fs::is_directory(model.parent_path() / place, problem))
            folders.push_back(model.parent_path() / place);
    return folders;
}

} // namespace wingbeat
