// The executable, replacing one bake with another while the system or the device fails under it.

#include "formats/bake_folder.h"
#include "formats/glb.h"
#include "formats/manifest.h"
#include "tests/cook/workshop.h"
#include "tests/faults/child.h"
#include "tests/faults/folders.h"
#include "tests/support/catch.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <csignal>
#include <set>
#include <thread>

using namespace wingbeat;
using namespace wingbeat::test;
namespace fs = std::filesystem;

namespace {

Words operator+(Words words, const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
    return words;
}

/// All that a reader gets from a folder.
std::string as_read(const fs::path& folder) {
    const Bake bake = read_bake(folder);
    const Bytes meshes = encode_glb({bake.meshes, bake.materials, bake.pictures});
    std::string all = format_manifest(bake) + std::string(meshes.begin(), meshes.end());
    for_each_texture(bake, [&](const DataTexture& texture) {
        all.append(reinterpret_cast<const char*>(texture.halves.data()), texture.bytes());
    });
    return all;
}

/// A folder that holds an earlier bake and an artist's file. The later bake replaces some of its files, removes others
/// and adds a folder.
struct Farm {
    Farm() {
        REQUIRE(Child(bake_into(earlier) + Words{"--scale", "2", "--lods", "1"}).wait().code == 0);
        write_file(earlier / "notes.txt", as_bytes("the artist's"));
        copy_folder(earlier, folder);
        REQUIRE(Child(bake).wait().code == 0);
        copy_folder(folder, later);
    }

    static Words bake_into(const fs::path& output) {
        return {WINGBEAT, "bake", blade_model, "-o", output, "--clip", "swell", "--blur", "off", "--flow", "off"};
    }

    Words with_fault(const std::string& kind, int at) const {
        const char* preloaded = std::getenv("LD_PRELOAD");
        const char* sanitizer = std::getenv("ASAN_OPTIONS");
        return {"env",
                fmt::format("LD_PRELOAD={}:{}", PRELOADS, preloaded ? preloaded : ""),
                fmt::format("ASAN_OPTIONS={}:verify_asan_link_order=0", sanitizer ? sanitizer : ""),
                "FAULT=" + kind,
                fmt::format("FAULT_AT={}", at),
                "FAULT_FOLDER=" + folder.string()};
    }

    /// Runs a command over the earlier bake.
    Ending run(const Words& command) const {
        copy_folder(earlier, folder);
        return Child(command).wait();
    }

    static int chances_in(const Ending& ending) {
        CAPTURE(ending.errors);
        REQUIRE(ending.code == 0);
        REQUIRE(holds(ending.errors, "[chances "));
        return std::stoi(ending.errors.substr(ending.errors.find("[chances ") + 9));
    }

    int chances_of(const std::string& kind, const Words& command) const {
        return chances_in(run(with_fault(kind, 0) + command));
    }

    /// Threads share their work differently each time, so a run may end before chance `at`. Then its last is tried.
    Ending strike(const std::string& kind, int at) const {
        Ending ending = run(with_fault(kind, at) + bake);
        while (!holds(ending.errors, "[struck]")) {
            const int chances = chances_in(ending);
            REQUIRE(chances < at);
            at = chances;
            ending = run(with_fault(kind, at) + bake);
        }
        return ending;
    }

    bool is_untouched() const { return contents_of(folder) == contents_of(earlier); }
    bool is_replaced() const { return contents_of(folder) == contents_of(later); }

    /// The folder reads as one whole bake, and the next run leaves just what it would have anyway.
    void check_recovery() {
        const std::string found = as_read(folder);
        CHECK((found == as_read(earlier) || found == as_read(later)));
        // A staging folder is removed unread, so what it holds makes no new case.
        Contents left = contents_of(folder);
        std::erase_if(left, [](const auto& file) { return file.first.starts_with(".wingbeat-staging/"); });
        if (is_replaced() || !recovered.insert(left).second)
            return;
        CHECK(Child(bake).wait().code == 0);
        CHECK(is_replaced());
    }

    /// Strikes at up to `most` of a fault's chances, evenly from first to last, and has `judge` look at each ending.
    void sweep(const std::string& kind, int most, const std::function<void(const Ending&)>& judge) {
        const int chances = chances_of(kind, bake), count = std::min(chances, trials(most));
        for (int trial = 0; trial < count; ++trial) {
            const int at = 1 + static_cast<int>(std::int64_t{chances - 1} * trial / std::max(count - 1, 1));
            const Ending ending = strike(kind, at);
            CAPTURE(kind, at, chances, ending.code, ending.errors);
            if (ending.code == 0)
                CHECK(is_replaced());
            judge(ending);
            check_recovery();
        }
    }

    ScratchFolder scratch;
    fs::path root = fs::canonical(scratch.path);
    fs::path earlier = root / "earlier", later = root / "later", folder = root / "out";
    Words bake = bake_into(folder) + Words{"--export", "png"};
    std::set<Contents> recovered;
};

bool has_lavapipe() {
    return holds(Child({WINGBEAT, "devices"}).wait().out, "llvmpipe");
}

bool failed_with(const Ending& ending, int code, std::string_view words) {
    return ending.code == code && holds(ending.errors, "wingbeat: error: ") && holds(ending.errors, words);
}

} // namespace

TEST_CASE_METHOD(Farm, "killed before any step of writing or replacing") {
    constexpr int every_step = 1000;
    std::map<std::string, int> survivors;
    sweep("kill", every_step, [&](const Ending& ending) {
        CHECK(ending.code == -SIGKILL);
        ++survivors[as_read(folder)];
    });
    CHECK(survivors[as_read(earlier)] > 10);
    CHECK(survivors[as_read(later)] > 5);
}

TEST_CASE_METHOD(Farm, "killed again while finishing the work of a killed run") {
    const int halfway_up = chances_of("kill", bake) - 8;
    REQUIRE(run(with_fault("kill", halfway_up) + bake).code == -SIGKILL);
    REQUIRE(fs::exists(folder / ".wingbeat-commit" / manifest_file));
    for (int at = 1; at <= 8; ++at) {
        CHECK(Child(with_fault("kill", at) + bake).wait().code == -SIGKILL);
        CHECK((as_read(folder) == as_read(later)));
    }
    check_recovery();
}

TEST_CASE_METHOD(Farm, "Ctrl-C or SIGTERM changes nothing, unless it comes too late to stop the bake") {
    int stopped = 0;
    sweep(GENERATE("interrupt", "terminate"), 6, [&](const Ending& ending) {
        stopped += ending.code != 0;
        CHECK((ending.code == 0 || (failed_with(ending, 130, "interrupted") && is_untouched())));
    });
    CHECK(stopped > 0);
}

TEST_CASE_METHOD(Farm, "a disk that fills at any step") {
    sweep("full-disk", 20, [&](const Ending& ending) {
        CHECK(failed_with(ending, 5, "No space left"));
        CHECK(!fs::exists(folder / ".wingbeat-staging"));
        // Only a bake that is written in full can take the earlier one's place.
        CHECK((is_untouched() || as_read(folder) == as_read(later)));
    });
}

TEST_CASE_METHOD(Farm, "a fault while a large bake's first pages are written in the background") {
    const auto [kind, code] = GENERATE(table<std::string, int>({{"full-disk", 5}, {"terminate", 130}}));
    const Words large = {WINGBEAT, "bake",  blade_model,  "-o", folder,   "--mode", "dense",
                         "--fps",  "16000", "--substeps", "1",  "--blur", "off",    "--max-texture-size",
                         "1024"};
    constexpr int within_first_page = 20;
    const Ending ending = run(with_fault(kind, within_first_page) + large);
    CAPTURE(kind, ending.errors);
    CHECK(ending.code == code);
    CHECK(is_untouched());
}

TEST_CASE_METHOD(Farm, "all of a bake is on the disk before it counts, and before the manifest replaces the old") {
    const std::string log = run(with_fault("trace", 0) + bake).errors;
    CAPTURE(log);
    const auto line = [](const char* action, const fs::path& path) {
        return fmt::format("[{} {}]", action, path.string());
    };
    const fs::path staging = folder / ".wingbeat-staging";
    const std::size_t commit = log.find(line("rename", folder / ".wingbeat-commit"));
    const std::size_t manifest = log.find(line("rename", folder / "bake.json"));
    REQUIRE((commit < manifest && manifest < log.size()));
    std::size_t first_move = manifest, last_move = commit;
    for (const std::string& file : bake_files(read_manifest(folder))) {
        CHECK(log.find(line("flush", staging / file)) < commit);
        CHECK(log.find(line("flush", (staging / file).parent_path())) < commit);
        if (const std::size_t move = log.find(line("rename", folder / file)); file != "bake.json") {
            CHECK(log.find(line("flush", (folder / file).parent_path()), move) < manifest);
            first_move = std::min(first_move, move);
            last_move = std::max(last_move, move);
        }
    }
    CHECK(log.find(line("flush", folder), commit) < first_move);
    CHECK(log.find(line("flush", folder), last_move) < manifest);
    CHECK(log.find(line("flush", folder), manifest) < log.size());
}

TEST_CASE_METHOD(Farm, "a device that is a subset of Vulkan is opened as one") {
    CHECK(run(with_fault("subset", 0) + bake).code == 0);
}

TEST_CASE_METHOD(Farm, "a limit on the size of files") {
    // It is set as writing starts, since newer lavapipe keeps its own memory in a file, and crashes at the limit.
    const Ending ending = strike("file-limit", 1);
    CAPTURE(ending.code, ending.errors);
    CHECK(failed_with(ending, 5, "File too large"));
    CHECK(is_untouched());
}

TEST_CASE_METHOD(Farm, "a report that cannot be written is a failure") {
    const Ending ending = run(Words{"sh", "-c", "exec \"$@\" --json > /dev/full", "sh"} + bake);
    CHECK(failed_with(ending, 5, "standard output"));
}

TEST_CASE_METHOD(Farm, "a bake that waits for the folder goes on when its holder is killed") {
    const int while_writing = chances_of("stop", bake) / 2;
    copy_folder(earlier, folder);
    Child holder(with_fault("stop", while_writing) + bake + Words{"--scale", "3"});
    REQUIRE(holder.wait().code == -SIGSTOP);
    const Contents held = contents_of(folder);
    Child waiter(bake);
    waiter.wait_until_it_opens(folder / ".wingbeat-lock");
    CHECK((contents_of(folder) == held));
    holder.kill();
    CHECK(waiter.wait().code == 0);
    CHECK(is_replaced());
}

TEST_CASE_METHOD(Farm, "an allocation that fails") {
    sweep("allocation", 30, [&](const Ending& ending) { CHECK(failed_with(ending, 1, "out of memory")); });
}

TEST_CASE_METHOD(Farm, "an allocation that fails in lavapipe's compiler") {
    if (!has_lavapipe())
        return;
    bake = bake + Words{"--device", "llvmpipe"};
    REQUIRE(run(bake).code == 0);
    copy_folder(folder, later);
    sweep("allocation-in-compiler", 12, [&](const Ending& ending) { CHECK(failed_with(ending, 1, "out of memory")); });
}

TEST_CASE_METHOD(Farm, "a thread that cannot start, or whose allocation fails") {
    if (std::thread::hardware_concurrency() == 1)
        return; // No work is shared out.
    // A flowmap is large enough for that.
    bake = {WINGBEAT, "bake", blade_model, "-o", folder, "--clip", "swell", "--blur", "off"};
    REQUIRE(run(bake).code == 0);
    copy_folder(folder, later);
    sweep(GENERATE("thread", "allocation-in-thread"), 4,
          [&](const Ending& ending) { CHECK(failed_with(ending, 1, "out of memory")); });
}

TEST_CASE_METHOD(Farm, "a device that runs out of memory, or is lost") {
    const auto [kind, words] = GENERATE(table<std::string, std::string>({
        {"device-memory", "ran out of memory"},
        {"lost-device", "the device was lost"},
    }));
    sweep(kind, 12, [&, &reason = words](const Ending& ending) {
        CHECK(failed_with(ending, 4, reason));
        CHECK(is_untouched());
    });
}

TEST_CASE_METHOD(Farm, "lavapipe with vectors too wide to draw is refused, rather than crashing") {
    if (!has_lavapipe())
        return;
    const Ending ending = Child({"env", "LP_NATIVE_VECTOR_WIDTH=512", "MESA_SHADER_CACHE_DISABLE=true", WINGBEAT,
                                 "render", folder, "-o", root / "wide.png", "--device", "llvmpipe"})
                              .wait();
    CHECK(failed_with(ending, 4, "Unset LP_NATIVE_VECTOR_WIDTH"));
}

TEST_CASE_METHOD(Farm, "a recipe goes on after losing the device") {
    const std::string asset = fmt::format("[[asset]]\nmodel = '{}'\nclip = 'swell'\nblur = false\n", blade_model);
    write_file(root / "two.toml", as_bytes(asset + "output = 'out'\n" + asset + "output = 'second'\n"));
    const Ending ending = run(with_fault("lost-device", 3) + Words{WINGBEAT, "bake", root / "two.toml", "--json"});
    CHECK(ending.code == 4);
    const auto assets = nlohmann::json::parse(ending.out).at("assets");
    CHECK(assets.at(0).at("exit_code") == 4);
    CHECK(assets.at(1).at("status") == "baked");
    CHECK(is_untouched());
    CHECK(read_bake(root / "second").clips.at(0).name == "swell");
}
