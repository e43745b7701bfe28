#include "baker/scene/pictures.h"

#include "baker/scene/named_files.h"
#include "baker/scene/problems.h"
#include "baker/scene/text.h"
#include "baker/scene/texture_formats.h"

namespace wingbeat {

namespace fs = std::filesystem;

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

int add_picture_file(Scene& scene, const fs::path& model, std::span<const std::string_view> written_paths,
                     bool is_colour) {
    const std::optional<fs::path> path =
        find_named_file(model, scene.sources.textures.emplace_back(written_paths.begin(), written_paths.end()));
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
