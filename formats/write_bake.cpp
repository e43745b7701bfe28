#include "base/error.h"
#include "base/file_names.h"
#include "base/flush.h"
#include "base/parallel.h"
#include "formats/bake_folder.h"
#include "formats/check_bake.h"
#include "formats/commit_folder.h"
#include "formats/eight_bit.h"
#include "formats/exr.h"
#include "formats/folder_lock.h"
#include "formats/glb.h"
#include "formats/manifest.h"
#include "formats/stamp.h"

#include <algorithm>
#include <future>
#include <set>
#include <utility>

namespace wingbeat {

/// A private folder inside the output, so that moving out of it is a rename. It holds the output's lock, so one that
/// is there already was left by a run that was killed.
struct Staging {
    explicit Staging(const std::filesystem::path& folder) : lock(folder), path(folder / ".wingbeat-staging") {
        std::filesystem::remove_all(path);
        std::filesystem::create_directory(path);
    }
    Staging(const Staging&) = delete;
    Staging& operator=(const Staging&) = delete;
    ~Staging() {
        std::error_code ignored;
        std::filesystem::remove_all(path, ignored);
    }

    FolderLock lock;
    std::filesystem::path path;
};

namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_in_folder(const fs::path& folder, const fs::filesystem_error& problem) {
    fail(Fault::output, "cannot write to the folder '{}': {}. Give -o a writable folder{}.", to_utf8(folder),
         problem.code().message(), problem.path2().empty() ? "" : ", and close any program that has its files open");
}

/// Where a build tool has cleaned the manifest away, or it is damaged, the stamp still knows the files.
std::vector<std::string> files_of_bake_in(const fs::path& folder) {
    if (!fs::exists(folder / manifest_file))
        return stamped_files(folder);
    try {
        return bake_files(parse_manifest(read_file(folder / manifest_file)));
    } catch (const Error& problem) {
        if (std::vector<std::string> files = stamped_files(folder); !files.empty())
            return files;
        fail(Fault::output, "will not replace what is in '{}': {}. Empty the folder, or give -o another.",
             to_utf8(folder), problem.what());
    }
}

/// Removes a file, and the folders within `folder` that this leaves empty.
void remove_with_folders(const fs::path& folder, const fs::path& file) {
    if (!obstacle_to(folder, file).empty())
        return; // No bake wrote that, and a link could lead anywhere.
    fs::remove(folder / file);
    std::error_code not_empty;
    for (fs::path parent = file.parent_path(); !parent.empty(); parent = parent.parent_path())
        fs::remove(folder / parent, not_empty);
}

[[noreturn]] void fail_to_overwrite(const fs::path& path) {
    fail(Fault::output, "will not overwrite '{}', which no bake wrote. Move it, or give -o another folder.",
         to_utf8(path));
}

void refuse_obstacles(const fs::path& folder, const fs::path& file) {
    if (const fs::path obstacle = obstacle_to(folder, file); !obstacle.empty())
        fail_to_overwrite(obstacle);
}

/// Flushes the folders that hold the files, up to `folder` itself.
void flush_folders(const fs::path& folder, const std::vector<std::string>& files) {
    std::set<fs::path> folders = {folder};
    for (const std::string& file : files)
        for (fs::path parent = from_utf8(file).parent_path(); !parent.empty(); parent = parent.parent_path())
            folders.insert(folder / parent);
    std::ranges::for_each(folders, flush_to_disk);
}

/// Finishes a commit, which may be that of a run that was killed. The manifest moves last, so
/// that the earlier one still says which files are left over.
void move_commit_up(const fs::path& folder) {
    const fs::path commit = commit_folder(folder);
    refuse_obstacles(folder, commit_folder({}) / manifest_file);
    const std::vector<std::string> files = files_of_bake_in(commit);
    if (!files.empty())
        for (const std::string& file : files_of_bake_in(folder))
            if (std::find(files.begin(), files.end(), file) == files.end())
                remove_with_folders(folder, from_utf8(file));
    for (const std::string& name : files)
        if (const fs::path file = from_utf8(name); fs::exists(commit / file)) {
            refuse_obstacles(commit, file);
            refuse_obstacles(folder, file);
            if (name == manifest_file)
                flush_folders(folder, files);
            fs::create_directories((folder / file).parent_path());
            fs::rename(commit / file, folder / file);
        }
    if (!files.empty())
        flush_to_disk(folder);
    fs::remove_all(commit);
}

void refuse_to_overwrite_others(const fs::path& folder, const std::vector<std::string>& files) {
    const std::vector<std::string> ours = files_of_bake_in(folder);
    for (const std::string& name : files) {
        const fs::path file = from_utf8(name);
        refuse_obstacles(folder, file);
        if (fs::exists(folder / file) && std::find(ours.begin(), ours.end(), name) == ours.end())
            fail_to_overwrite(folder / file);
    }
}

/// A manifest that the reader would refuse, as for a number that overflowed, must not replace one that it takes.
std::string readable_manifest(const Bake& bake) {
    std::string text = format_manifest(bake);
    try {
        check_manifest(parse_manifest(as_bytes(text)));
    } catch (const Error& problem) {
        fail(Fault::input, "the bake would be unusable: {}. Check the model's scale and its clips' lengths.",
             problem.what());
    }
    return text;
}

void write_and_free(const fs::path& folder, const fs::path& path, DataTexture texture) {
    write_exr(path, DataTexture(std::move(texture)));
    try {
        flush_to_disk(path); // Now, so that the commit need not wait for it.
    } catch (const fs::filesystem_error& problem) {
        fail_in_folder(folder, problem);
    }
}

} // namespace

void check_output_folder(const fs::path& folder) {
    try {
        const Staging probe(folder);
        move_commit_up(folder);
        refuse_to_overwrite_others(folder, {mesh_file});
    } catch (const fs::filesystem_error& problem) {
        fail_in_folder(folder, problem);
    }
}

struct BakeWriter::State {
    fs::path folder;
    std::size_t offered_bytes = 0;
    std::optional<Staging> staging; ///< Made late, since it holds the lock.
    fs::path last_spooled;
    std::future<void> writing; ///< After the staging, so that it ends before that is removed.

    const fs::path& staging_folder() { return (staging ? *staging : staging.emplace(folder)).path; }

    void wait() {
        if (writing.valid())
            writing.get();
    }
};

BakeWriter::BakeWriter(const fs::path& folder) : state(std::make_unique<State>()) {
    state->folder = folder;
}

BakeWriter::~BakeWriter() = default;

void BakeWriter::spool(DataTexture& texture) {
    constexpr std::size_t kept_bytes = std::size_t{32} << 20;
    state->offered_bytes += texture.bytes();
    if (state->offered_bytes <= kept_bytes)
        return;
    try {
        const fs::path path = state->staging_folder() / texture.file;
        const DataTexture shape{texture.file, texture.width, texture.height};
        // The two may be compressed side by side, unless this is the same page made again.
        if (std::exchange(state->last_spooled, path) == path)
            state->wait();
        std::future<void> earlier =
            std::exchange(state->writing, std::async(std::launch::async, write_and_free, state->folder, path,
                                                     std::exchange(texture, shape)));
        texture.reload = [this, path, shape] {
            state->wait();
            DataTexture whole = shape;
            read_exr(path, whole);
            return whole;
        };
        if (earlier.valid())
            earlier.get();
    } catch (const fs::filesystem_error& problem) {
        fail_in_folder(state->folder, problem);
    }
}

std::uintmax_t BakeWriter::commit(const Bake& bake, const std::function<void(double)>& on_progress,
                                  const std::function<void(const fs::path&)>& on_staged) {
    const fs::path& folder = state->folder;
    try {
        const fs::path& staging = state->staging_folder();
        // While the last texture is still being compressed.
        write_file(staging / mesh_file, encode_glb({bake.meshes, bake.materials, bake.pictures}));
        flush_to_disk(staging / mesh_file);
        state->wait();
        const auto total = static_cast<double>(texture_bytes(bake));
        double written = 0;
        std::vector<const DataTexture*> pngs;
        for_each_stored_texture(bake, [&](const DataTexture& texture) {
            if (texture.is_eight_bit())
                pngs.push_back(&texture);
            else if (!texture.reload)
                write_exr(staging / texture.file, texture);
            written += static_cast<double>(texture.bytes());
            if (on_progress)
                on_progress(written / total);
        });
        parallel_each(pngs.size(),
                      [&](std::size_t i) { write_file(staging / pngs[i]->file, encode_data_png(*pngs[i])); });
        for (const BakedClip& clip : bake.clips)
            for (const BlurPart& part : clip.blur)
                if (is_baked(part.cards) && !borrows_blur(bake, part))
                    write_file(staging / part.cards.mesh_file,
                               encode_glb({{{.name = "cards", .geometry = part.cards.mesh}},
                                           {{.name = "cards", .alpha_mode = AlphaMode::blend}}}));
        for (const Lod& lod : bake.lods) {
            // The materials keep their names and order; their pictures are in the full mesh's file.
            MeshFile file;
            for (std::size_t i = 0; i < bake.meshes.size(); ++i)
                file.meshes.push_back({bake.meshes[i].name, bake.meshes[i].material, 0, lod.meshes[i]});
            for (const Material& material : bake.materials)
                file.materials.push_back({.name = material.name, .base_colour = material.base_colour});
            write_file(staging / lod.file, encode_glb(file));
        }
        if (bake.ribbons)
            for (const Picture& texture : bake.ribbons->textures)
                write_file(staging / texture.name, texture.file);
        for (const Attachment& attachment : bake.attachments) {
            const fs::path path = staging / from_utf8(attachment.file);
            fs::create_directories(path.parent_path());
            write_file(path, attachment.contents);
        }
        write_file(staging / manifest_file, as_bytes(readable_manifest(bake)));
        if (on_staged)
            on_staged(staging);
        std::uintmax_t bytes = 0;
        for (const std::string& file : bake_files(bake)) {
            bytes += fs::file_size(staging / from_utf8(file));
            flush_to_disk(staging / from_utf8(file));
        }
        flush_folders(staging, bake_files(bake));

        move_commit_up(folder);
        refuse_to_overwrite_others(folder, bake_files(bake));
        fs::rename(staging, commit_folder(folder));
        // The commit must be on the disk before any file of the earlier bake is gone from it.
        flush_to_disk(folder);
        move_commit_up(folder);
        return bytes;
    } catch (const fs::filesystem_error& problem) {
        fail_in_folder(folder, problem);
    }
}

} // namespace wingbeat
