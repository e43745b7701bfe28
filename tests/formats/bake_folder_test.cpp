#include "base/image.h"
#include "formats/bake_folder.h"
#include "formats/commit_folder.h"
#include "formats/manifest.h"
#include "tests/support/catch.h"
#include "tests/support/failure.h"
#include "tests/support/fixture.h"
#include "tests/support/models.h"
#include "tests/support/scratch_folder.h"

#include <random>

using namespace wingbeat;
using namespace wingbeat::test;
namespace fs = std::filesystem;

namespace {

Bake small_bake(bool flow = true) {
    Scene scene = rotor(2);
    scene.clips[0].name = "</script> \"flügel\"";
    scene.pictures.push_back({"feathers", encode_png({1, 1, {1, 2, 3, 4}})});
    scene.materials[1].alpha_mode = AlphaMode::mask;
    scene.materials[1].alpha_cutoff = 0.25F;
    scene.materials[1].emissive_texture = {.picture = 0, .wrap_v = Wrap::mirror, .offset = {0.5, 0}, .rotation = 1};
    gpu::Device device(validated());
    return bake_scene(device, scene, {.each_clip = {.blur = false}, .flow = flow}).bake;
}

std::map<std::string, Bytes> contents(const fs::path& folder) {
    std::map<std::string, Bytes> files;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder))
        files[to_utf8(entry.path().filename())] = entry.is_directory() ? Bytes() : read_file(entry.path());
    return files;
}

void edit_manifest(const fs::path& folder, const std::string& from, const std::string& to) {
    const Bytes bytes = read_file(folder / manifest_file);
    std::string text(bytes.begin(), bytes.end());
    write_file(folder / manifest_file, as_bytes(text.replace(text.find(from), from.size(), to)));
}

} // namespace

TEST_CASE("a bake reads back as it was written") {
    const ScratchFolder scratch;
    const Bake bake = small_bake();
    const fs::path first = scratch.path / from_utf8("ein Flügel") / "deep", second = scratch.path / "second";
    write_bake(first, bake);
    const Bake read = read_bake(first);
    CHECK(read.clips[0].name == bake.clips[0].name);
    CHECK((read.clips[0].storage[0].step == bake.clips[0].storage[0].step));
    CHECK((read.pages[0].animation.halves == bake.pages[0].animation.halves));
    CHECK(read.pictures.at(0).file == bake.pictures[0].file);
    CHECK(read.materials[1].alpha_cutoff == 0.25F);
    CHECK(read.materials[1].emissive_texture.wrap_v == Wrap::mirror);
    CHECK(read.materials[1].emissive_texture.rotation == 1);
    write_bake(second, read);
    CHECK((contents(first) == contents(second)));
}

TEST_CASE("a new bake removes the old one's files and no others") {
    const ScratchFolder scratch;
    write_bake(scratch.path, small_bake());
    write_file(scratch.path / "motion-7.exr", as_bytes("the artist's"));
    write_bake(scratch.path, small_bake(false));
    CHECK(!fs::exists(scratch.path / "motion-0.exr"));
    CHECK(contents(scratch.path).size() == bake_files(read_bake(scratch.path)).size() + 1);
    CHECK(fs::exists(scratch.path / "motion-7.exr"));
}

TEST_CASE("a failed write changes nothing") {
    const ScratchFolder scratch;
    write_bake(scratch.path, small_bake(false));
    write_file(scratch.path / "motion-0.exr", as_bytes("the artist's"));
    const auto before = contents(scratch.path);
    CHECK(fails_with(Fault::output, "motion-0.exr", [&] { write_bake(scratch.path, small_bake()); }));
    CHECK(fails_with(Fault::interrupted, "", [&] {
        write_bake(scratch.path, small_bake(false), [](double) { fail(Fault::interrupted, "stop"); });
    }));
    CHECK(fails_with(Fault::output, "writable", [&] { check_output_folder(scratch.path / "mesh.glb" / "out"); }));
    check_output_folder(scratch.path / "new" / "deeper");
    CHECK((contents(scratch.path) == before));
}

TEST_CASE("a bake that was killed while moving into place is whole") {
    const Bake newer = small_bake(false);
    const std::vector<std::string> files = bake_files(newer);
    for (std::size_t moved_up = 0; moved_up <= files.size(); ++moved_up) {
        const ScratchFolder scratch;
        write_bake(scratch.path, small_bake());
        write_bake(commit_folder(scratch.path), newer);
        for (const std::string& file : std::span(files).first(moved_up))
            fs::rename(commit_folder(scratch.path) / file, scratch.path / file);
        CHECK(!read_bake(scratch.path).pages[0].motion);
        write_bake(scratch.path, newer);
        CHECK(!fs::exists(commit_folder(scratch.path)));
    }
}

TEST_CASE("an edited manifest is refused with the reason") {
    const auto [from, to, reason] = GENERATE(table<std::string, std::string, std::string>({
        {"\"version\": 1", "\"version\": 3", "format version 3"},
        {"\"animation-0.exr\"", "\"../animation-0.exr\"", "not a file of a bake"},
        {"\"table\": 0", "\"table\": 9000", "a clip's rows"},
        {"\"cluster\": 1", "\"cluster\": 0", "a clip's terms"},
        {"\"bone\"", "\"bane\"", "unknown word"},
        {"\"table\": 0", "\"table\": -1", "where a count belongs"},
        {"\"page\": 0", "\"page\": 1", "a mesh's page"},
        {"\"clips\"", "\"claps\"", "damaged"},
    }));
    const ScratchFolder scratch;
    write_bake(scratch.path, small_bake(false));
    edit_manifest(scratch.path, from, to);
    CHECK(fails_with(Fault::input, reason, [&] { read_bake(scratch.path); }));
}

TEST_CASE("any file of a bake cut short is refused") {
    const ScratchFolder scratch;
    write_bake(scratch.path, small_bake());
    std::mt19937 random(3);
    for (const auto& [name, bytes] : contents(scratch.path))
        for (int round = 0; round < 8; ++round) {
            write_file(scratch.path / name, std::span(bytes).first(random() % (bytes.size() - 2)));
            CHECK(fails_with(Fault::input, "Bake it again", [&] { read_bake(scratch.path); }));
            write_file(scratch.path / name, bytes);
        }
}
