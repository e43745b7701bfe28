#include "formats/bake_folder.h"
#include "formats/commit_folder.h"
#include "formats/error.h"
#include "formats/exr.h"
#include "formats/glb.h"
#include "formats/manifest.h"

#include <glm/vector_relational.hpp>

#include <bit>

namespace wingbeat {
namespace {

namespace fs = std::filesystem;

constexpr int largest_texture_side = 16384;

fs::path locate(const fs::path& folder, const std::string& file) {
    std::error_code ignored;
    const fs::path committed = commit_folder(folder) / file;
    return fs::exists(committed, ignored) ? committed : folder / file;
}

void require(bool condition, const char* what) {
    if (!condition)
        fail(Fault::input, "{} does not agree with the rest", what);
}

void check_part(const Bake& bake, const BlurPart& part) {
    require(part.period > 0 && part.repeats > 0 && part.anchor.height == 3, "a blur part");
    for (const std::uint32_t mesh : part.meshes)
        require(mesh < bake.meshes.size(), "a blur part's list of meshes");
    const BlurVolume& volume = part.volume;
    require(glm::all(glm::greaterThan(volume.voxels, glm::ivec3(1))) &&
                glm::all(glm::greaterThan(volume.box.size(), glm::vec3(0))) && volume.steps > 0 &&
                volume.steps <= 256 && std::int64_t{volume.voxels.z} * volume.voxels.x == volume.texture.width &&
                std::int64_t{volume_layers} * volume.voxels.y == volume.texture.height,
            "a blur volume");
}

/// Playback's loops are as long as these counts, and its fetches lie in these ranges.
void check_storage(const Bake& bake, const BakedClip& clip, const Storage& storage, const Page& page) {
    constexpr std::uint32_t most_terms = 256;
    require(storage.cluster > 0 && std::max(storage.terms, storage.turn_terms) <= most_terms, "a clip's terms");
    const auto holds = [&](const DataTexture& texture, std::size_t first, std::size_t rows, std::size_t width) {
        require(texture.width == page.animation.width && std::has_single_bit(static_cast<unsigned>(texture.width)) &&
                    first + rows * width <= texture.bytes() / 8,
                "a clip's rows");
    };
    if (has_no_frames(bake.encoding)) {
        require(bake.wind && storage.terms + storage.turn_terms + storage.travel_frames == 0, "the wind");
        if (bake.encoding == Encoding::pivots)
            holds(page.animation, page.slots, bake.wind->element_count(), 2);
        return;
    }
    holds(page.animation, storage.track, rows_of(clip.frames, clip.blend), storage.track_width);
    if (bake.encoding == Encoding::dense)
        require(storage.track_width == 2 * page.slots, "a page's slots");
    else
        holds(page.animation, storage.table,
              bake.encoding == Encoding::bone ? (storage.terms + 1) / 2 : 3 * storage.terms + 2 * storage.turn_terms,
              page.slots);
    require(bake.encoding != Encoding::bone || storage.turn_terms == 2 || storage.turn_terms == 3, "a bone's texels");
    if (storage.travel_frames > 0)
        holds(page.animation, storage.travel, rows_of(storage.travel_frames, clip.blend), 2);
    if (page.motion)
        holds(*page.motion, storage.motion, storage.motion_frames + 1, page.slots);
}

void check_manifest(const Bake& bake) {
    require(!bake.clips.empty() && !bake.meshes.empty(), "an empty list of clips or meshes");
    for_each_texture(bake, [](const DataTexture& texture) {
        require(std::min(texture.width, texture.height) > 0 &&
                    std::max(texture.width, texture.height) <= largest_texture_side,
                "a texture's size");
    });
    for (const BakedMesh& mesh : bake.meshes)
        require(mesh.page < bake.pages.size(), "a mesh's page");
    for (const BakedClip& clip : bake.clips) {
        require(clip.frames >= (clip.blend == FrameBlend::cubic ? 3 : 1) && clip.duration >= clip.period &&
                    (clip.period > 0 || clip.duration == 0),
                "a clip's length");
        require(clip.storage.size() == bake.pages.size(), "a clip's storage");
        for (std::size_t page = 0; page < bake.pages.size(); ++page)
            check_storage(bake, clip, clip.storage[page], bake.pages[page]);
        for (const Socket& socket : clip.sockets)
            require(std::size_t{3} * rows_of(socket.frames, socket.blend) <= socket.texture.bytes() / 8, "a socket");
        for (const BlurPart& part : clip.blur)
            check_part(bake, part);
    }
}

void check_lookups(const Bake& bake, const BakedMesh& mesh, const Geometry& geometry) {
    require(geometry.uv_sets.size() == bake.lookup_uv_set + 1 && !geometry.tangents.empty(), "a mesh's attributes");
    require(bake.encoding != Encoding::colours || !geometry.colour_sets.empty(), "a mesh's colours");
    const auto is_slot = [&](float u, float v) {
        return u >= 0 && v >= 0 && u + v * lookup_base < static_cast<float>(bake.pages[mesh.page].slots);
    };
    const bool v_up = conventions_of(bake.engine).v_up;
    for (const glm::vec2& lookup : geometry.uv_sets.back())
        require(is_slot(lookup.x, v_up ? 1 - lookup.y : lookup.y), "a vertex's lookup");
}

void read_lod(const fs::path& folder, const Bake& bake, Lod& lod) {
    MeshFile file = decode_glb(read_file(locate(folder, lod.file)));
    require(file.meshes.size() == bake.meshes.size(), "a LOD");
    for (std::size_t i = 0; i < bake.meshes.size(); ++i)
        check_lookups(bake, bake.meshes[i], lod.meshes.emplace_back(std::move(file.meshes[i].geometry)));
}

void read_meshes(const fs::path& folder, Bake& bake) {
    MeshFile file = decode_glb(read_file(locate(folder, mesh_file)));
    require(file.meshes.size() == bake.meshes.size(), mesh_file);
    for (std::size_t i = 0; i < bake.meshes.size(); ++i) {
        BakedMesh& mesh = bake.meshes[i];
        mesh.geometry = std::move(file.meshes[i].geometry);
        mesh.source_vertices = std::move(file.meshes[i].source_vertices);
        require(mesh.material < file.materials.size() && mesh.source_vertices.size() == mesh.geometry.positions.size(),
                mesh_file);
        check_lookups(bake, mesh, mesh.geometry);
    }
    for (Lod& lod : bake.lods)
        read_lod(folder, bake, lod);
    bake.materials = std::move(file.materials);
    bake.pictures = std::move(file.pictures);
}

void read_cards(const fs::path& folder, BlurCards& cards) {
    MeshFile file = decode_glb(read_file(locate(folder, cards.mesh_file)));
    require(file.meshes.size() == 1 && file.meshes[0].geometry.uv_sets.size() == 2, "a mesh of cards");
    cards.mesh = std::move(file.meshes[0].geometry);
}

void read_ribbons(const fs::path& folder, const Bake& bake, Ribbons& ribbons) {
    require(bake.lookup_uv_set >= 3 && !has_no_frames(bake.encoding), "the ribbons' lookup");
    for (const std::uint32_t mesh : ribbons.meshes)
        require(mesh < bake.meshes.size() && !bake.meshes[mesh].geometry.colour_sets.empty(), "the list of ribbons");
    for (Picture& texture : ribbons.textures)
        texture.file = read_file(locate(folder, texture.name));
}

Bake read(const fs::path& folder, bool whole) {
    const fs::path manifest = locate(folder, manifest_file);
    if (std::error_code ignored; !fs::exists(manifest, ignored))
        fail(Fault::input, "'{}' is not a bake: it holds no {}. Make one with 'wingbeat bake MODEL -o FOLDER'.",
             to_utf8(folder), manifest_file);
    try {
        Bake bake = parse_manifest(read_file(manifest));
        check_manifest(bake);
        if (whole) {
            read_meshes(folder, bake);
            if (bake.ribbons)
                read_ribbons(folder, bake, *bake.ribbons);
            for (BakedClip& clip : bake.clips)
                for (BlurPart& part : clip.blur)
                    read_cards(folder, part.cards);
            for_each_texture(bake, [&](DataTexture& texture) { read_exr(locate(folder, texture.file), texture); });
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
