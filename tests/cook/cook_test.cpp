#include "baker/cli/run.h"
#include "baker/cook/cook.h"
#include "baker/cook/recipe.h"
#include "formats/bake_folder.h"
#include "formats/folder_lock.h"
#include "formats/manifest.h"
#include "tests/cook/workshop.h"
#include "tests/support/catch.h"
#include "tests/support/fixture.h"

#include <nlohmann/json.hpp>

#include <atomic>
#include <future>
#include <sstream>

using namespace wingbeat;
using namespace wingbeat::test;
namespace fs = std::filesystem;

namespace {

Asset pennant(const Workshop& shop, const Settings& settings = {}) {
    return make_asset(shop / "pennant.gltf", shop / "out", {{{"blur", {"off"}}}, settings});
}

/// Bakes, and then finds nothing to do.
bool bakes_once(Kitchen& kitchen, const Asset& asset) {
    return cook(kitchen, asset).status == CookStatus::baked && cook(kitchen, asset).status == CookStatus::up_to_date;
}

void rename_texture(const Workshop& shop, const std::string& uri) {
    std::string text = shop.text("pennant.gltf");
    shop.put("pennant.gltf", text.replace(text.find("pennant.png"), 11, uri));
}

nlohmann::json report(std::vector<std::string> arguments, int code) {
    std::ostringstream out, errors;
    cli::Terminal terminal{out, errors};
    arguments.insert(arguments.begin(), {"bake", "--json"});
    CHECK(cli::run(arguments, terminal, validated()) == code);
    nlohmann::json json = nlohmann::json::parse(out.str());
    CHECK(json["exit_code"].get<int>() == code);
    return json;
}

} // namespace

TEST_CASE("an asset is baked again when, and only when, what it is made from changes") {
    const Workshop shop;
    Kitchen kitchen{.device_options = validated()};
    const Cooked first = cook(kitchen, pennant(shop));
    CHECK(first.inputs == std::vector{shop / "pennant.gltf", shop / "pennant.bin", shop / "pennant.png"});

    Kitchen idle;
    shop.put("pennant.png", shop.text("pennant.png"));
    const Cooked second = cook(idle, pennant(shop, {{"max-error", {"0.10%"}}}));
    CHECK(second.status == CookStatus::up_to_date);
    CHECK(second.inputs == first.inputs);
    CHECK(second.bytes_on_disk == first.bytes_on_disk);
    CHECK(!idle.device);

    // The same size and the same time, so only the content can tell.
    const fs::file_time_type time = fs::last_write_time(shop / "pennant.bin");
    shop.put("pennant.bin", shop.text("pennant.bin").replace(12, 1, "\1"));
    fs::last_write_time(shop / "pennant.bin", time);
    CHECK(bakes_once(kitchen, pennant(shop)));

    Asset overridden = pennant(shop);
    overridden.options.overrides.push_back({"gust", {.loop = LoopMode::off, .blur = false}});
    CHECK(bakes_once(kitchen, overridden));
    kitchen.force = true;
    CHECK(cook(kitchen, overridden).status == CookStatus::baked);
}

TEST_CASE("any file of a bake that is lost or damaged is made again") {
    const Workshop shop;
    Kitchen kitchen{.device_options = validated()};
    const Asset asset = pennant(shop, {{"flow", {"off"}}, {"clip", {"0"}}});
    for (const std::string& name : bake_files(cook(kitchen, asset).manifest)) {
        CAPTURE(name);
        const std::string file = "out/" + name, sound = shop.text(file);
        fs::remove(shop / file);
        CHECK(bakes_once(kitchen, asset));
        shop.put(file, "?" + sound.substr(1));
        CHECK(bakes_once(kitchen, asset));
        CHECK((shop.text(file) == sound));
    }
}

TEST_CASE("a texture that turns up, or that a nearer one hides, is noticed") {
    const Workshop shop, studio;
    const fs::path named = studio / "maps/Cloth.png";
    rename_texture(shop, named.generic_string());
    Kitchen kitchen{.device_options = validated()};
    const Cooked bare = cook(kitchen, pennant(shop));
    CHECK(holds(bare.warnings.at(0), "is missing"));
    CHECK(!bare.watched.empty());
    CHECK(cook(kitchen, pennant(shop)).status == CookStatus::up_to_date);

    shop.put("textures/cloth.PNG", shop.text("pennant.png"));
    CHECK(bakes_once(kitchen, pennant(shop)));
    studio.put("maps/Cloth.png", shop.text("banner.png"));
    CHECK(bakes_once(kitchen, pennant(shop)));
    CHECK(cook(kitchen, pennant(shop)).inputs.back() == named);
    CHECK(!holds(shop.text("out/stamp.json"), to_utf8(studio.path.filename())));
    CHECK(!holds(shop.text("out/stamp.json"), to_utf8(shop.path.filename())));
}

TEST_CASE("files that Assimp opens, and animations, are inputs") {
    const Workshop shop;
    shop.put("leaf.obj", "mtllib leaf.mtl\nusemtl green\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
    shop.put("leaf.mtl", "newmtl green\nmap_Kd banner.png\n");
    Kitchen kitchen{.device_options = validated()};
    std::vector<std::string> clips;
    const Sources sources = load_scene(shop / "leaf.obj", {}, clips, kitchen.guard).sources;
    CHECK(std::ranges::count(sources.files, fs::path("leaf.mtl")) == 1);
    CHECK(sources.textures.at(0).at(0) == "banner.png");

    const fs::path bird = WINGBEAT_SOURCE_DIR "/examples/hummingbird.fbx";
    fs::copy(bird, shop / "dive.fbx");
    const Settings settings = {{"anim", {to_utf8(shop / "dive.fbx")}},
                               {"clip", {"1"}},
                               {"mode", {"dense"}},
                               {"fps", {"4"}},
                               {"blur", {"off"}},
                               {"flow", {"off"}}};
    CHECK(cook(kitchen, make_asset(bird, shop / "out", {{}, settings})).inputs == std::vector{bird, shop / "dive.fbx"});
}

TEST_CASE("a recipe carries on past a bad asset, and the report has each") {
    const Workshop shop;
    const std::string recipe = to_utf8(shop.put("all.toml", R"(
        blur = false
        asset = [{model = "gone.fbx"}, {model = "banner.gltf", clip = "furl"}, {model = "pennant.gltf"}])"));
    nlohmann::json json = report({recipe, "--clip", "furl", "--depfile", to_utf8(shop / "all.d"), "--depfile-target",
                                  to_utf8(shop / "all.done")},
                                 3);
    CHECK(!fs::exists(shop / "all.done"));

    json = report({recipe}, 3);
    CHECK(json["error"].get<std::string>() == "2 of 3 assets failed.");
    CHECK(holds(json["assets"][0]["error"].get<std::string>(), "gone.fbx"));
    CHECK(json["assets"][1]["exit_code"].get<int>() == 2);
    CHECK(json["assets"][2]["status"].get<std::string>() == "baked");
    CHECK(json["assets"][2]["manifest"].dump() == nlohmann::json::parse(shop.text("pennant/bake.json")).dump());
    CHECK(report({recipe}, 3)["assets"][2]["status"].get<std::string>() == "up-to-date");
    CHECK(!fs::exists(shop / "banner"));

    CHECK(holds(report({recipe, "--lods", "9"}, 2)["error"].get<std::string>(), "--lods"));
    CHECK(report({to_utf8(shop.put("bad.toml", "fsp = 1"))}, 2)["assets"].empty());
}

TEST_CASE("assets share one device, and an interruption stops them all") {
    const Workshop shop;
    Kitchen kitchen{.device_options = validated()};
    const std::vector<Asset> assets = read_recipe(shop / "flags.toml", {}, {});
    std::vector<std::string> names;
    const auto mark_device = [&](const Cooked& result) {
        names.push_back(result.device);
        kitchen.device->name = "the first";
    };
    CHECK(!overall_error(cook_all(kitchen, assets, mark_device)));
    CHECK(names.at(1) == "the first");

    int calls = 0;
    kitchen.progress = [&](std::string_view, double) { fail(Fault::interrupted, "stop {}", ++calls); };
    const std::vector<Cooked> results = cook_all(kitchen, assets, mark_device);
    CHECK(calls == 1);
    CHECK(results.at(1).status == CookStatus::failed);
    CHECK(overall_error(results).value().fault == Fault::interrupted);
}

TEST_CASE("a bake clears what a killed one left, and folders that it empties") {
    const Workshop shop;
    Kitchen kitchen{.device_options = validated()};
    cook(kitchen, pennant(shop));
    Bake bake = read_bake(shop / "out");
    bake.attachments = {{"old/deep/a.txt"}, {"shared/b.txt"}};
    write_bake(shop / "out", bake);
    shop.put("out/shared/notes.txt", "the artist's");
    shop.put("out/.wingbeat-staging/half.exr", "");
    shop.put("out/.wingbeat-lock", "");
    CHECK(bakes_once(kitchen, pennant(shop)));
    for (const char* gone : {"old", "shared/b.txt", ".wingbeat-staging", ".wingbeat-lock"})
        CHECK(!fs::exists(shop / "out" / gone));
    CHECK(fs::exists(shop / "out/shared/notes.txt"));
}

TEST_CASE("one holder at a time has a folder, even as it comes and goes") {
    const ScratchFolder scratch;
    std::atomic<int> inside = 0, clashes = 0;
    const auto take_turns = [&] {
        for (int turn = 0; turn < 200; ++turn) {
            const FolderLock lock(scratch.path / "new" / "out");
            clashes += ++inside != 1 || !fs::exists(scratch.path / "new" / "out");
            std::this_thread::yield();
            --inside;
        }
    };
    std::future<void> others[] = {std::async(std::launch::async, take_turns),
                                  std::async(std::launch::async, take_turns)};
    take_turns();
    for (std::future<void>& other : others)
        other.get();
    CHECK(clashes == 0);
}
