#include "baker/scene/pictures.h"

#include "baker/scene/problems.h"
#include "baker/scene/text.h"
#include "baker/scene/texture_formats.h"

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

std::optional<fs::path> find_texture(const fs::path& model, const fs::path& written) {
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

fs::path portable_path(std::string_view written) {
    std::string text = valid_utf8(written);
    std::replace(text.begin(), text.end(), '\\', '/');
    return from_utf8(text);
}

} // namespace

int add_picture(Scene& scene, std::string_view name, std::span<const std::uint8_t> file, bool is_colour) {
    Picture picture{.name = to_utf8(portable_path(name).stem())};
    if (as_text(file).starts_with("\x89PNG") || as_text(file).starts_with("\xFF\xD8\xFF")) {
        picture.file.assign(file.begin(), file.end());
    } else if (is_ktx2(file)) {
        picture.file.assign(file.begin(), file.end());
        warn(scene, "KTX2 textures go into the baked mesh as they are, for an engine that reads KHR_texture_basisu. "
                    "'render', the viewer and the blur cannot show them, and take them as plain. Export PNG, JPEG or "
                    "WebP textures to see them.");
    } else if (const std::optional<Image> image = decode_texture(file, is_colour)) {
        picture.file = encode_png(*image);
    } else {
        warn(scene,
             "Texture '{}' is left out, as it is not a readable PNG, JPEG, WebP, TIFF, EXR, TGA, BMP, PSD or GIF of "
             "at most 16,384 pixels a side. Save it as a PNG.",
             valid_utf8(name));
        return -1;
    }
    for (std::size_t index = 0; index < scene.pictures.size(); ++index)
        if (scene.pictures[index].file == picture.file)
            return static_cast<int>(index);
    scene.pictures.push_back(std::move(picture));
    return static_cast<int>(scene.pictures.size()) - 1;
}

std::optional<fs::path> find_picture_file(const fs::path& model, const std::vector<std::string>& written_paths) {
    for (const std::string& written : written_paths)
        if (auto path = find_texture(model, portable_path(written)))
            return path;
    return std::nullopt;
}

std::vector<fs::path> picture_folders(const fs::path& model, const std::vector<std::string>& written_paths) {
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

int add_picture_file(Scene& scene, const fs::path& model, std::span<const std::string_view> written_paths,
                     bool is_colour) {
    const std::optional<fs::path> path =
        find_picture_file(model, scene.sources.textures.emplace_back(written_paths.begin(), written_paths.end()));
    if (!path) {
        warn(scene, "Texture '{}' is missing. Put it beside the model, or embed it when you export.",
             valid_utf8(written_paths[0]));
        return -1;
    }
    try {
        return add_picture(scene, written_paths[0], read_file(*path), is_colour);
    } catch (const Error& error) {
        warn(scene, "A texture is left out: {}", error.what());
        return -1;
    }
}

void drop_unused_pictures(Scene& scene) {
    std::vector<Picture> kept;
    std::vector<int> new_index(scene.pictures.size(), -1);
    for (Material& material : scene.materials)
        for (TextureUse* use : texture_uses(material)) {
            if (use->picture < 0)
                continue;
            if (new_index[use->picture] < 0) {
                new_index[use->picture] = static_cast<int>(kept.size());
                kept.push_back(std::move(scene.pictures[use->picture]));
            }
            use->picture = new_index[use->picture];
        }
    scene.pictures = std::move(kept);
}

} // namespace wingbeat
