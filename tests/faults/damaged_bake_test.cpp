#include "base/file_names.h"
#include "formats/bake_folder.h"
#include "formats/exr.h"
#include "formats/manifest.h"
#include "include/wingbeat/reader.h"
#include "tests/faults/command.h"
#include "tests/faults/folders.h"
#include "tests/faults/mutate.h"
#include "tests/scene/fixtures.h"
#include "tests/support/catch.h"
#include "tests/support/failure.h"

using namespace wingbeat;
using namespace wingbeat::test;
namespace fs = std::filesystem;

namespace {

using Words = std::vector<std::string>;

/// A copy of a stored bake, beside a folder that is none of its business.
struct Copy {
    explicit Copy(const std::string& name = "bone") {
        copy_folder(stored_bakes / name, folder);
        copy_folder(stored_bakes / name, outside);
    }

    void edit(const std::string& file, std::string_view from, std::string_view to) const {
        write_file(folder / file, as_bytes(replaced(read_text(folder / file), from, to)));
    }

    /// Every command that reads a whole bake.
    std::vector<Words> readers() const {
        const std::string bake = to_utf8(folder), out = to_utf8(scratch.path / "result");
        return {{"view", bake, "-o", out + ".html", "--no-open"},
                {"pose", bake, "--time", "0.3", "-o", out + ".obj"},
                {"render", bake, "--size", "16", "--samples", "1", "--shutter", "0.3", "-o", out + ".png"},
                {"verify", bake, blade_model},
                {"flipbook", bake, "--views", "1", "--frames", "1", "--size", "16", "-o", out + ".png"}};
    }

    Outcome rebake(const Words& more = {}) const {
        Words words = {"bake", blade_model, "-o", to_utf8(folder), "--clip", "swell", "--blur", "off", "--flow", "off"};
        words.insert(words.end(), more.begin(), more.end());
        return run_command(words);
    }

    void check_refused(std::string_view reason) const {
        CHECK(fails_with(Fault::input, reason, [&] { reader::load(folder); }));
        for (const Words& command : readers()) {
            const Outcome outcome = run_command(command);
            CAPTURE(command[0], outcome.errors);
            CHECK(outcome.is_refusal(3, reason));
        }
    }

    ScratchFolder scratch;
    fs::path folder = scratch.path / "bake", outside = scratch.path / "outside";
};

bool is_sound(const reader::Geometry& geometry) {
    const std::size_t count = geometry.positions.size() / 3;
    return geometry.normals.size() == 3 * count && geometry.uvs.size() == 2 * count &&
           geometry.lookups.size() == 2 * count && (geometry.freedoms.empty() || geometry.freedoms.size() == count) &&
           geometry.indices.size() % 3 == 0 && std::ranges::max(geometry.indices) < count &&
           std::ranges::all_of(geometry.positions, [](float number) { return std::isfinite(number); });
}

bool is_sound(const reader::Texture& texture) {
    return texture.halves.size() == std::size_t{4} * texture.width * texture.height &&
           std::ranges::none_of(texture.halves, [](std::uint16_t half) { return (half & 0x7C00) == 0x7C00; });
}

/// Whether a game could upload it and follow its indices without looking.
bool is_sound(const reader::Bake& bake) {
    bool sound = true;
    for (const reader::Mesh& mesh : bake.meshes) {
        sound &= mesh.material < bake.materials.size() && mesh.page < bake.pages.size() && is_sound(mesh.geometry);
        for (const reader::Geometry& lod : mesh.lods)
            sound &= is_sound(lod);
    }
    for (const reader::Page& page : bake.pages)
        sound &= is_sound(page.animation) && is_sound(page.motion);
    for (const reader::Clip& clip : bake.clips) {
        sound &= clip.parameters.size() == bake.pages.size() && clip.duration >= 0;
        for (const reader::Flowmap& map : clip.flowmaps)
            sound &= map.material < bake.materials.size() && is_sound(map.texture);
        for (const reader::Socket& socket : clip.sockets)
            sound &= is_sound(socket.track);
        for (const reader::BlurPart& part : clip.blur)
            sound &= std::ranges::max(part.meshes) < bake.meshes.size() && is_sound(part.anchor) &&
                     is_sound(part.volume) && is_sound(part.cards) && is_sound(part.cards_geometry);
    }
    return sound;
}

} // namespace

TEST_CASE("a damaged bake is refused or is still sound, and can be baked over") {
    const std::string name = GENERATE("dense", "basis", "bone", "blur", "pivots", "colours", "ribbons");
    const Copy copy(name);
    std::size_t accepted = 0, refused = 0;
    for (int seed = 0; seed < trials(60); ++seed) {
        std::seed_seq both{seed, name[0] + name[1] * 256};
        std::mt19937 random(both);
        copy_folder(stored_bakes / name, copy.folder);
        const std::string mutation = mutate_bake(copy.folder, random);
        CAPTURE(name, seed, mutation);
        const int described = run_command({"info", to_utf8(copy.folder)}).code;
        CHECK((described == 0 || described == 3));

        bool readable = true;
        try {
            const reader::Bake bake = reader::load(copy.folder);
            CHECK(is_sound(bake));
        } catch (const Error& error) {
            CAPTURE(error.what());
            CHECK(error.fault == Fault::input);
            readable = false;
        }
        // The commands take turns, and those that get as far as the device take few.
        const std::size_t turn = readable ? accepted++ : refused++;
        if (!readable || turn % 6 == 0) {
            const Words command = copy.readers()[(readable ? turn / 6 : turn) % copy.readers().size()];
            const Outcome outcome = run_command(command);
            CAPTURE(command[0], outcome.errors);
            // Only verify can tell a wrong number from a right one, and it has nothing to say of wind or ribbons.
            CHECK((outcome.code == 0 || outcome.code == 3 || (command[0] == "verify" && outcome.code < 3)));
        }
        if (!readable && turn % 16 == 0) {
            const Outcome outcome = copy.rebake();
            CAPTURE(outcome.errors);
            if (outcome.code == 0)
                CHECK(read_bake(copy.folder).clips.at(0).name == "swell");
            else
                CHECK(outcome.is_refusal(5, "no bake wrote"));
        }
    }
    CHECK(accepted > 5);
    CHECK(refused > 5);
}

TEST_CASE_METHOD(Copy, "a newer version is refused by every command, and replaced only by its stamp") {
    edit(manifest_file, "\"version\": 1", "\"version\": 3");
    check_refused("a newer Wingbeat opens it");
    CHECK(run_command({"info", to_utf8(folder)}).is_refusal(3, "format version 3"));

    fs::rename(folder / "stamp.json", outside / "stamp.json");
    const Contents before = contents_of(folder);
    CHECK(rebake().is_refusal(5, "format version 3"));
    CHECK((contents_of(folder) == before));
    fs::rename(outside / "stamp.json", folder / "stamp.json");
    CHECK(rebake().code == 0);
    CHECK(read_bake(folder).clips.size() == 1);
}

TEST_CASE("texels that playback would follow out of the texture are refused") {
    const auto [name, half, value, reason] = GENERATE(table<std::string, int, int, std::string>({
        {"bone", 0, 0x7BFF, "a vertex's bone"},
        {"pivots", 0, 0, "a vertex's element"},
        {"pivots", 3, 0x7BFF, "a vertex's element"},
        {"dense", 9, 0x7E00, "not a finite number"},
    }));
    const Copy copy(name);
    DataTexture texture = read_bake(copy.folder).pages[0].animation;
    texture.halves.at(half) = static_cast<std::uint16_t>(value);
    write_exr(copy.folder / texture.file, texture);
    copy.check_refused(reason);
}

TEST_CASE_METHOD(Copy, "a manifest nested without end is refused") {
    edit(manifest_file, "\"version\": 1", "\"version\": " + std::string(200000, '[') + std::string(200000, ']'));
    check_refused("nested");
}

TEST_CASE("a file's name leads out of the folder on no system") {
    for (const char* name : {"", "/a", "../a", "a/../../b", "a//b", "a/", "a\\b", "C:a", "a:stream", ".wingbeat-lock",
                             "a.", "a ", "NUL", "con.exr", "png/Aux.tar.gz", "com1/a", "LPT9.glb", "CONIN$"}) {
        CAPTURE(name);
        CHECK(!is_plain_name(name));
    }
    for (const char* name : {"a", "png/animation-0.png", "console.exr", "com10.glb", "a.nul"}) {
        CAPTURE(name);
        CHECK(is_plain_name(name));
    }
    const Copy copy;
    copy.edit(manifest_file, "animation-0.exr", "nul.exr");
    copy.check_refused("not a file of a bake");
}

TEST_CASE_METHOD(Copy, "a model with a device's name can be exported") {
    const std::string model = to_utf8(scratch.path / "aux.b.glb");
    fs::copy(blade_model, model);
    CHECK(run_command({"bake", model, "-o", to_utf8(folder), "--clip", "swell", "--export", "openvat"}).code == 0);
    CHECK(fs::exists(folder / "openvat/_aux.b_vat/_aux.b.glb"));
}

TEST_CASE_METHOD(Copy, "a file in the place of a folder, or a folder in that of a file, is left alone") {
    write_file(folder / "png", as_bytes("the artist's"));
    const Contents before = contents_of(folder);
    CHECK(rebake({"--export", "png"}).is_refusal(5, "no bake wrote"));
    CHECK((contents_of(folder) == before));

    put_file(scratch, "bake/art/wing.psd", "the artist's");
    edit(manifest_file, "\"attachments\": [", R"("attachments": [{"file": "art"}, )");
    CHECK(rebake().code == 0);
    CHECK(fs::exists(folder / "art/wing.psd"));
}

#ifndef _WIN32 // Where making a link takes a privilege.
TEST_CASE_METHOD(Copy, "nothing is read through a link") {
    const std::string file = GENERATE("bake.json", "mesh.glb", "animation-0.exr", ".wingbeat-commit");
    fs::remove(folder / file);
    fs::create_symlink(file.starts_with('.') ? outside : outside / file, folder / file);
    check_refused("is a link");
}

TEST_CASE_METHOD(Copy, "nothing is written or removed through a link") {
    const Contents before = contents_of(outside);
    SECTION("that the manifest names") {
        fs::create_directory_symlink(outside, folder / "link");
        edit(manifest_file, "\"attachments\": [", R"("attachments": [{"file": "link/mesh.glb"}, )");
        CHECK(rebake().code == 0);
    }
    SECTION("that the stamp names") {
        fs::create_directory_symlink(outside, folder / "link");
        edit("stamp.json", "\"outputs\": {", R"("outputs": {"link/mesh.glb": "0", )");
        fs::remove(folder / manifest_file);
        CHECK(rebake().code == 0);
    }
    SECTION("where the bake would write") {
        const std::string name = GENERATE("png", ".wingbeat-commit", ".wingbeat-lock");
        fs::create_symlink(name.ends_with("lock") ? outside / "new" : outside, folder / name);
        CHECK(rebake({"--export", "png"}).code == 5);
    }
    CHECK((contents_of(outside) == before));
}

TEST_CASE_METHOD(Copy, "the folder itself may be a link") {
    fs::remove_all(folder);
    fs::create_directory_symlink(outside, folder);
    CHECK(rebake().code == 0);
    CHECK(read_bake(folder).clips.size() == 1);
}
#endif
