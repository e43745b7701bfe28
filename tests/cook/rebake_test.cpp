#include "baker/cli/run.h"
#include "baker/cook/cook.h"
#include "baker/memo/cache_folder.h"
#include "benchmark/models.h"
#include "benchmark/save_model.h"
#include "formats/bake_folder.h"
#include "formats/stamp.h"
#include "tests/cook/workshop.h"
#include "tests/support/catch.h"
#include "tests/support/fixture.h"

#include <numeric>
#include <random>
#include <sstream>

using namespace wingbeat;
using namespace wingbeat::test;
namespace fs = std::filesystem;

namespace {

/// Two wings with a clip for each speed, of which only the first beats in whole cycles.
struct Aviary {
    ScratchFolder folder;
    Kitchen kitchen{.device_options = validated()};
    std::set<std::string, std::less<>> stages;
    Cooked last;

    Aviary() {
        kitchen.device_options.cache_folder = folder.path / "cache";
        kitchen.progress = [this](std::string_view stage, double) { stages.emplace(stage); };
    }

    void save(const std::vector<double>& beats, int vertices = 120) const {
        Scene scene = benchmark::wings(vertices, 8, 0.5, beats[0]);
        for (std::size_t clip = 1; clip < beats.size(); ++clip)
            scene.clips.push_back(benchmark::wings(vertices, 8, 0.5, beats[clip]).clips[0]);
        benchmark::save_model(scene, folder.path / "bird.glb");
    }

    /// The hash of each file.
    std::map<std::string, std::string> bake(const char* output, const Settings& settings) {
        stages.clear();
        last = cook(kitchen, make_asset(folder.path / "bird.glb", folder.path / output, {settings}));
        INFO((last.error ? last.error->what() : ""));
        REQUIRE(last.status == CookStatus::baked);
        return read_stamp(folder.path / output).value().outputs;
    }

    std::map<std::string, std::string> bake_afresh(const Settings& settings) {
        fs::remove_all(folder.path / "fresh");
        return bake("fresh", settings);
    }

    bool worked_on(std::size_t clip) const {
        return std::ranges::any_of(
            stages, [&](const std::string& stage) { return stage.ends_with(" " + last.manifest.clips[clip].name); });
    }
};

const Settings small_blur = {{"blur-bytes", {"64KiB"}}, {"blur-tiers", {"volume"}}}, no_blur = {{"blur", {"off"}}};

} // namespace

TEST_CASE("a rebake works only on the clip that changed, and gives the bytes of a fresh bake") {
    Aviary aviary;
    aviary.save({1, 0.2, 0.3});
    aviary.bake("out", small_blur);
    REQUIRE(aviary.last.manifest.clips[0].blur.size() == 1);
    CHECK((aviary.worked_on(0) && aviary.worked_on(1) && aviary.worked_on(2)));

    aviary.save({1, 0.25, 0.3});
    const auto again = aviary.bake("out", small_blur);
    CHECK((!aviary.worked_on(0) && aviary.worked_on(1) && !aviary.worked_on(2)));
    CHECK(again == aviary.bake_afresh(small_blur));
}

TEST_CASE("after any run of edits, a rebake gives the bytes of a fresh bake") {
    std::mt19937 random(20);
    Aviary aviary;
    std::vector<double> beats = {0.4, 0.2};
    int vertices = 120;
    Settings settings = no_blur;
    const std::vector<std::function<void()>> edits = {
        [&] { beats[random() % beats.size()] += 0.01; },
        [&] { beats.insert(beats.begin(), 0.1); },
        [&] { vertices += 40; },
        [&] { settings["max-error"] = {"0.03%"}; },
        [&] { settings["mode"] = {"vertex"}; },
        [&] { settings["substeps"] = {"4"}; },
        [&] { settings["loop"] = {"on"}; },
        [&] { settings["max-texture-size"] = {"32"}; },
        [&] { settings["scale"] = {"2"}; },
    };
    std::vector<std::size_t> order(edits.size());
    std::iota(order.begin(), order.end(), 0);
    std::shuffle(order.begin(), order.end(), random);
    aviary.save(beats, vertices);
    aviary.bake("out", settings);
    for (const std::size_t edit : order) {
        CAPTURE(edit);
        edits[edit]();
        aviary.save(beats, vertices);
        CHECK(aviary.bake("out", settings) == aviary.bake_afresh(settings));
    }
}

TEST_CASE("a bake starts afresh when it is forced, when its folder is gone and when its memo is damaged") {
    Aviary aviary;
    aviary.save({0.4, 0.2});
    aviary.bake("out", no_blur);
    SECTION("forced") {
        aviary.kitchen.force = true;
    }
    SECTION("gone") {
        fs::remove_all(aviary.folder.path / "out");
    }
    SECTION("damaged") {
        for (const fs::directory_entry& entry : fs::directory_iterator(aviary.folder.path / "cache")) {
            Bytes bytes = read_file(entry.path());
            bytes[bytes.size() / 2] ^= 1;
            write_file(entry.path(), bytes);
        }
    }
    SECTION("with nowhere to keep it") {
        aviary.kitchen.device_options.cache_folder = aviary.folder.path / "bird.glb" / "cache";
    }
    aviary.save({0.4, 0.3});
    aviary.bake("out", no_blur);
    CHECK(aviary.worked_on(0));
}

TEST_CASE("the cache keeps to its size, and to its own files") {
    const ScratchFolder folder;
    write_file(folder.path / "notes.txt", Bytes(1 << 20));
    for (std::uint8_t name = 0; name < 5; ++name) {
        write_cached(folder.path, key_of(name), key_of(1), Bytes(400'000, name), 1 << 20);
        for (const fs::directory_entry& entry : fs::directory_iterator(folder.path))
            fs::last_write_time(entry.path(), entry.last_write_time() - std::chrono::hours(1));
    }
    for (std::uint8_t name = 0; name < 5; ++name)
        CHECK(read_cached(folder.path, key_of(name), key_of(1)) == (name < 3 ? Bytes() : Bytes(400'000, name)));
    CHECK(read_cached(folder.path, key_of(std::uint8_t{4}), key_of(2)).empty());
    CHECK(fs::exists(folder.path / "notes.txt"));
}

TEST_CASE("a draft says that it is one, keeps to its looser limit, and is not taken for the real bake") {
    Aviary aviary;
    aviary.save({1});
    const std::string model = to_utf8(aviary.folder.path / "bird.glb"), out = to_utf8(aviary.folder.path / "out");
    const auto printed = [](const std::vector<std::string>& arguments) {
        std::ostringstream text;
        cli::Terminal terminal{text, text};
        CHECK(cli::run(arguments, terminal, validated()) == 0);
        return text.str();
    };
    CHECK(holds(printed({"bake", model, "--draft", "-o", out}), "Baked a draft"));
    CHECK(holds(printed({"bake", model, "-o", out, "--draft"}), "as a draft"));
    CHECK(holds(printed({"info", out}), "This is a draft"));
    CHECK(holds(printed({"verify", out, model}), "passes"));

    const Bake draft = read_bake(out);
    CHECK(draft.draft);
    CHECK(draft.clips[0].error.limit == Approx(0.01 * draft.clips[0].error.diagonal));
    CHECK(!draft.pages[0].motion);
    gpu::Device device(validated());
    Stage stage = set_stage(device, draft);
    Shot shot = plain_shot({0.3, 0.5, 1}, Tier::volume, 0.25, 0.5, 48);
    const Pixels blurred = render(stage, shot);
    shot.tier = Tier::reference;
    shot.reference_steps = 63;
    CHECK(alpha_error(blurred, render(stage, shot)) < 0.3);

    aviary.bake("out", small_blur);
    CHECK(!aviary.last.manifest.draft);
    CHECK(!holds(printed({"info", out}), "draft"));
}
