#include "baker/cli/import_guard.h"
#include "baker/cli/terminal.h"
#include "tests/scene/fixtures.h"
#include "tests/support/catch.h"
#include "tests/support/failure.h"

#include <csignal>
#include <numeric>
#include <random>
#include <thread>

#ifndef _WIN32
#include <sys/wait.h>
#include <unistd.h>
#endif

using namespace wingbeat;
using namespace wingbeat::test;

namespace {

bool refused(std::string_view name, std::string_view content, std::string_view words) {
    return fails_with(Fault::input, words, [&] { import_text(name, content); });
}

Fbx rigged_fbx(int version) {
    Fbx file{.version = version};
    const int cluster = file.add("Deformer", "", "Cluster", Fbx::array("Indexes", "1") + Fbx::array("Weights", "1"),
                                 file.add("Deformer", "", "Skin", "", Fbx::geometry));
    file.animate(file.add("Model", "bone", "LimbNode", "", cluster), "Lcl Rotation", "Z",
                 {{0, 0, Fbx::automatic}, {4, 90}});
    return file;
}

constexpr std::string_view moving_triangle =
    R"("nodes":[{"mesh":0}],"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],
    "animations":[{"channels":[{"sampler":0,"target":{"node":0,"path":"scale"}}],"samplers":[{"input":1,"output":2}]}])";

Gltf moving_gltf(float last_value = 2) {
    Gltf gltf = gltf_triangle();
    gltf.add<float>("VEC3", {1, 1, 1, 2, 2, last_value});
    return gltf;
}

std::vector<std::pair<std::string, std::string>> whole_files() {
    return {{"ascii.fbx", rigged_fbx(7400).ascii()},
            {"narrow.fbx", rigged_fbx(7400).binary(false)},
            {"wide.fbx", rigged_fbx(7700).binary(true)},
            {"text.gltf", moving_gltf().text(moving_triangle)},
            {"binary.glb", moving_gltf().glb(moving_triangle)}};
}

bool keeps_its_promises(const Scene& scene, const Mesh& mesh) {
    const Geometry& geometry = mesh.geometry;
    const std::size_t count = geometry.positions.size();
    const auto add_weight = [&](double sum, const Influence& influence) {
        return influence.joint < scene.joints.size() ? sum + influence.weight : -1;
    };
    return mesh.material < scene.materials.size() && geometry.normals.size() == count &&
           geometry.tangents.size() == count && mesh.influence_starts.size() == count + 1 &&
           *std::max_element(geometry.indices.begin(), geometry.indices.end()) < count &&
           std::accumulate(mesh.influences.begin(), mesh.influences.end(), 0.0, add_weight) == Approx(count);
}

} // namespace

TEST_CASE("what is no model is refused") {
    CHECK(fails_with(Fault::input, "lost.fbx", [] { import_scene(ScratchFolder().path / "lost.fbx"); }));
    CHECK(fails_with(Fault::input, "cannot read", [] { import_scene(ScratchFolder().path); }));
    CHECK(refused("model.fbx", "", "empty"));
    CHECK(refused("model.fbx", "some words", "damaged"));
    CHECK(refused("model.dae", "some words", "damaged"));
    CHECK(refused("model.txt", "some words", "known model format"));
    CHECK(refused("model.fbx", "version https://git-lfs.github.com/spec/v1", "git lfs pull"));
}

TEST_CASE("a bad FBX is refused with its cause") {
    const std::string good = rigged_fbx(7400).ascii();
    const auto refused_with = [&](std::string_view old_text, std::string_view new_text, std::string_view words) {
        return refused("model.fbx", replaced(good, old_text, new_text), words);
    };
    CHECK(refused_with("7400", "6100", "FBX 2011 or later"));
    CHECK(refused("model.fbx", Fbx{.version = 6100}.binary(false), "FBX 2011 or later"));
    CHECK(refused_with("a: 0,90", "a: 0,nan", "'bone' has a key that is not a finite number"));
    CHECK(refused_with("a: 0,90", "a: 0,-1.#IND", "'bone' has a key that is not a finite number"));
    CHECK(refused_with("a: 0,90", "a: 0", "2 times and 1 values"));
    CHECK(refused_with("a: 0,0,0,1", "a: 0,0,0,inf", "'sheet' has a position that is not a finite number"));
    CHECK(refused_with("0,1,-3", "0,1,-4", "point 3, of 3"));
    CHECK(refused_with("0,1,-3", "0,-2", "no triangles"));
    CHECK(refused_with("C: \"OO\",2,1", "C: \"OO\",1,1", "its own ancestor"));
    CHECK(refused("model.fbx", Fbx{.sheet_properties = Fbx::property("Lcl Scaling", "1,nan,1")}.ascii(),
                  "transform of 'sheet'"));
}

TEST_CASE("a bad glTF is refused with its cause") {
    const std::string good = moving_gltf().text(moving_triangle);
    const auto refused_with = [&](std::string_view old_text, std::string_view new_text, std::string_view words) {
        return refused("model.gltf", replaced(good, old_text, new_text), words);
    };
    CHECK(refused_with("\"nodes\"", R"("extensionsRequired":["ACME_folded_wings"],"nodes")",
                       "requires the extension ACME_folded_wings"));
    CHECK(refused_with("\"nodes\"", R"("extensionsRequired":["EXT_texture_avif"],"nodes")",
                       "Export the textures as PNG"));
    CHECK(refused_with("data:application/octet-stream;base64,", "lost.bin\",\"name\":\"",
                       "Keep the .bin file beside it"));
    CHECK(refused_with("\"count\":3", "\"count\":4", "past the end"));
    CHECK(refused_with("\"mesh\":0", "\"mesh\":1", "mesh 1, of 1"));
    CHECK(refused_with("\"mesh\":0", "\"children\":[0]", "its own ancestor"));
    CHECK(refused_with("\"mesh\":0", "", "no triangles"));
    CHECK(refused("model.gltf", moving_gltf(std::nanf("")).text(moving_triangle), "not a finite number"));
}

TEST_CASE("a file past the limits is refused at once") {
    const auto repeated = [](std::string_view text) {
        std::string all;
        for (int i = 0; i < 100'000; ++i)
            all += text;
        return all;
    };
    CHECK(refused("model.fbx", repeated("A: {"), "nesting"));
    CHECK(refused("model.gltf", repeated("["), "nesting"));
    CHECK(refused("model.dae", repeated("<node>"), "nesting"));
    Fbx long_take = rigged_fbx(7400);
    long_take.stop = 2000 * 3600;
    CHECK(refused("model.fbx", long_take.ascii(), "Trim it"));

    const std::string nine_doubles("Verticesd\x09\0\0\0", 13);
    const std::string file = Fbx().binary(true);
    CHECK(refused("model.fbx", replaced(file, nine_doubles, "Verticesd\xFF\xFF\xFF\x7F"), "numbers in one array"));
    CHECK(refused("model.fbx", replaced(file, nine_doubles, "Verticesd\x01\x01\x01\x01"), "shorter than it says"));
}

TEST_CASE("a file cut short at any byte is refused") {
    for (const auto& [name, content] : whole_files()) {
        const ScratchFolder folder;
        const std::filesystem::path path = put_file(folder, name, content);
        CHECK(import_scene(path).clips.size() == 1);
        std::size_t accepted = 0;
        for (std::size_t size = content.size(); size-- > 0;) {
            std::filesystem::resize_file(path, size);
            accepted += !fails_with(Fault::input, name, [&] { import_scene(path); });
        }
        CAPTURE(name);
        CHECK(accepted == 0);
    }
}

TEST_CASE("a file with a changed byte is refused, or gives a sound scene") {
    std::mt19937 random(7);
    const ScratchFolder folder;
    for (const auto& [name, content] : whole_files())
        for (int trial = 0; trial < 200; ++trial) {
            std::string damaged = content;
            const std::size_t at = random() % damaged.size();
            damaged[at] = static_cast<char>(trial % 2 == 0 ? random() : '0' + random() % 10);
            CAPTURE(name, trial, at);
            try {
                const Scene scene = import_scene(put_file(folder, name, damaged));
                CHECK(keeps_its_promises(scene, scene.meshes.at(0)));
            } catch (const Error& error) {
                CHECK(error.fault == Fault::input);
            }
        }
}

#ifndef _WIN32
namespace {

/// Guards `read` in a child process, and gives its exit code and then what it wrote to standard error.
std::string guarded(int seconds, const std::function<void()>& read) {
    const ScratchFolder folder;
    const std::filesystem::path log = folder.path / "errors";
    const pid_t child = fork();
    if (child == 0) {
        if (!std::freopen(log.c_str(), "w", stderr))
            std::_Exit(1);
        cli::catch_interrupts();
        cli::guard_import("bird.dae", std::chrono::seconds(seconds), read);
        std::_Exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    const Bytes errors = read_file(log);
    return fmt::format("{} {}", WIFEXITED(status) ? WEXITSTATUS(status) : -1,
                       std::string(errors.begin(), errors.end()));
}

int overflow_stack(int depth) {
    volatile char frame[1024] = {};
    return depth == 0 ? 0 : overflow_stack(depth - 1) + frame[depth % 1024];
}

void hang() {
    std::this_thread::sleep_for(std::chrono::seconds(20));
}

} // namespace

TEST_CASE("a reader that crashes or hangs ends the process with a message") {
    const std::string crashed = "3 wingbeat: error: cannot import 'bird.dae': its reader crashed";
    for (const int signal : {SIGSEGV, SIGABRT, SIGFPE, SIGBUS})
        CHECK(guarded(10, [&] { std::raise(signal); }).starts_with(crashed));
    CHECK(guarded(10, [] { overflow_stack(1 << 20); }).starts_with(crashed));
    CHECK(guarded(0, hang).starts_with("3 wingbeat: error: cannot import 'bird.dae': its reader is still busy"));
    CHECK(guarded(10, [] {
              std::raise(SIGINT);
              hang();
          }) == "130 wingbeat: error: interrupted.\n");
    CHECK(guarded(10, [] {}) == "0 ");
}

TEST_CASE("a refusal passes through the guard, which gives the signals back") {
    const auto before = std::signal(SIGBUS, SIG_IGN);
    CHECK(fails_with(Fault::input, "no good", [] {
        cli::guard_import("bird.dae", std::chrono::seconds(10), [] { fail(Fault::input, "no good"); });
    }));
    CHECK(std::signal(SIGBUS, before) == SIG_IGN);
}
#endif
