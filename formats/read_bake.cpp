#include "base/error.h"
#include "base/file_names.h"
#include "formats/bake_folder.h"
#include "formats/check_bake.h"
#include "formats/commit_folder.h"
#include "formats/eight_bit.h"
#include "formats/exr.h"
#include "formats/glb.h"
#include "formats/manifest.h"

namespace wingbeat {
namespace {

namespace fs = std::filesystem;

fs::path locate(const fs::path& folder, const std::string& file) {
    std::error_code ignored;
    const fs::path committed = commit_folder({}) / file;
    const fs::path name = fs::exists(folder / committed, ignored) ? committed : fs::path(file);
    if (const fs::path obstacle = obstacle_to(folder, name); !obstacle.empty())
        fail(Fault::input, "'{}' is a link, or some other thing that no bake writes", to_utf8(obstacle));
    return folder / name;
}

void read_meshes(const fs::path& folder, Bake& bake) {
    MeshFile file = decode_glb(read_file(locate(folder, mesh_file)));
    require_agreement(file.meshes.size() == bake.meshes.size(), mesh_file);
    for (std::size_t i = 0; i < bake.meshes.size(); ++i) {
        bake.meshes[i].geometry = std::move(file.meshes[i].geometry);
        bake.meshes[i].source_vertices = std::move(file.meshes[i].source_vertices);
    }
    bake.materials = std::move(file.materials);
    bake.pictures = std::move(file.pictures);
}

void read_lod(const fs::path& folder, const Bake& bake, Lod& lod) {
    MeshFile file = decode_glb(read_file(locate(folder, lod.file)));
    require_agreement(file.meshes.size() == bake.meshes.size(), lod.file);
    for (BakedMesh& mesh : file.meshes)
        lod.meshes.push_back(std::move(mesh.geometry));
}

void read_cards(const fs::path& folder, BlurCards& cards) {
    MeshFile file = decode_glb(read_file(locate(folder, cards.mesh_file)));
    require_agreement(file.meshes.size() == 1 && file.meshes[0].geometry.uv_sets.size() == 2, cards.mesh_file);
    cards.mesh = std::move(file.meshes[0].geometry);
}

void read_contents(const fs::path& folder, Bake& bake) {
    read_meshes(folder, bake);
    for (Lod& lod : bake.lods)
        read_lod(folder, bake, lod);
    if (bake.ribbons)
        for (Picture& texture : bake.ribbons->textures)
            texture.file = read_file(locate(folder, texture.name));
    for_each_stored_texture(bake, [&](DataTexture& texture) {
        (texture.is_eight_bit() ? read_data_png : read_exr)(locate(folder, texture.file), texture);
    });
    for (BakedClip& clip : bake.clips)
        for (BlurPart& part : clip.blur)
            if (const BlurPart& first = first_with_blur(bake, part); &first == &part) {
                if (is_baked(part.cards))
                    read_cards(folder, part.cards);
            } else {
                part.volume.texture = first.volume.texture;
                part.cards.texture = first.cards.texture;
                part.cards.mesh = first.cards.mesh;
            }
}

Bake read(const fs::path& folder, bool whole) {
    if (std::error_code ignored;
        !fs::exists(folder / manifest_file, ignored) && !fs::exists(commit_folder(folder) / manifest_file, ignored))
        fail(Fault::input, "'{}' is not a bake: it holds no {}. Make one with 'wingbeat bake MODEL -o FOLDER'.",
             to_utf8(folder), manifest_file);
    try {
        Bake bake = parse_manifest(read_file(locate(folder, manifest_file)));
        check_manifest(bake);
        if (whole) {
            read_contents(folder, bake);
            check_contents(bake);
        }
        return bake;
    } catch (const Error& problem) {
        fail(Fault::input, "cannot use the bake '{}': {}. Bake it again, into an empty folder.", to_utf8(folder),
             problem.what());
    }
}

} // namespace

Bake read_manifest(const fs::path& folder) {
    return read(folder, false);
}

Bake read_bake(const fs::path& folder) {
    return read(folder, true);
}

} // namespace wingbeat
