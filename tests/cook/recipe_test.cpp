#include "baker/cook/recipe.h"
#include "baker/cook/values.h"
#include "tests/cook/workshop.h"
#include "tests/support/catch.h"
#include "tests/support/failure.h"

using namespace wingbeat;
using namespace wingbeat::test;
namespace fs = std::filesystem;
using Names = std::vector<std::string>;

TEST_CASE("flags beat a clip's options, which beat its asset's, which beat the defaults") {
    const Workshop shop;
    const fs::path recipe = shop.put("art/all.toml", R"(
        output = "cooked"
        max_error = "1mm"
        substeps = 4
        fps = 29.97
        exclude = ["Eyes"]
        [[asset]]
        model = "birds/eagle.fbx"
        anim = "birds/eagle@dive.fbx"
        clip = [0, "dive"]
        exclude = []
        substeps = "6"
        blur = ["Wing.L", "Wing.R"]
        [asset.override."dive.001"]
        max-error = "0.5%"
        fps = "auto"
        loop = true
        blur = false
        [[asset]]
        model = "bat.glb"
        output = "night/bat"
    )");
    const std::vector<Asset> assets = read_recipe(recipe, {}, {});
    REQUIRE(assets.size() == 2);
    const BakeOptions& eagle = assets[0].options;
    CHECK(assets[0].model == shop / "art/birds/eagle.fbx");
    CHECK(assets[0].motion.animations.at(0) == shop / "art/birds/eagle@dive.fbx");
    CHECK(assets[0].output == shop / "art/cooked/eagle");
    CHECK(assets[1].output == shop / "art/cooked/night/bat");
    CHECK(eagle.name == "eagle");
    CHECK(eagle.clips == Names{"0", "dive"});
    CHECK(eagle.excluded.empty());
    CHECK(assets[1].options.excluded == Names{"Eyes"});
    CHECK(eagle.each_clip.blur_parts == Names{"Wing.L", "Wing.R"});
    CHECK(eagle.each_clip.accuracy.fps == 29.97);
    CHECK(!eagle.each_clip.accuracy.max_error.relative);
    CHECK(eagle.overrides.at(0).clip == "dive.001");
    const ClipOptions& dive = eagle.overrides[0].options;
    CHECK(dive.accuracy.max_error.value == 0.005);
    CHECK(dive.accuracy.substeps == 6);
    CHECK(dive.accuracy.fps == 0);
    CHECK(dive.loop == LoopMode::on);
    CHECK(!dive.blur);

    const Asset flagged = read_recipe(recipe, "elsewhere", {{"max-error", {"2cm"}}, {"clip", {"1"}}}).at(0);
    CHECK(flagged.output == "elsewhere/eagle");
    CHECK(flagged.options.clips == Names{"1"});
    CHECK(flagged.options.overrides.at(0).options.accuracy.max_error.value == 0.02);
    CHECK(flagged.options.overrides[0].options.loop == LoopMode::on);
}

TEST_CASE("every option reaches its field, and changes the stamp") {
    const Settings all = {{"clip", {"a"}},
                          {"anim", {"a.fbx"}},
                          {"range", {"a=1-2"}},
                          {"root-motion", {"remove"}},
                          {"max-error", {"1mm"}},
                          {"max-normal-error", {"2.5"}},
                          {"mode", {"bone"}},
                          {"max-fetches", {"12"}},
                          {"max-bytes", {"2MiB"}},
                          {"max-texture-size", {"512"}},
                          {"fps", {"24"}},
                          {"substeps", {"2"}},
                          {"loop", {"off"}},
                          {"loop-fade", {"0.5"}},
                          {"exclude", {"Eyes"}},
                          {"scale", {"2"}},
                          {"blur", {"Wing"}},
                          {"card-columns", {"16"}},
                          {"flow", {"off"}},
                          {"lods", {"3"}},
                          {"socket", {"Head", "Saddle"}},
                          {"export", {"png,openvat", "png"}}};
    const std::string plain = show_options(make_asset("a.glb", "out", {}));
    for (const auto& [name, values] : all) {
        CAPTURE(name);
        CHECK(show_options(make_asset("a.glb", "out", {{{name, values}}})) != plain);
    }
    CHECK(show_options(make_asset("b/a.glb", "b", {{{"flow", {"on"}}, {"scale", {"1.0"}}}})) == plain);

    const BakeOptions options = make_asset("a.glb", "out", {all}).options;
    CHECK(options.mode == Mode::bone);
    CHECK(options.max_fetches == 12);
    CHECK(options.max_bytes == 2097152);
    CHECK(options.largest_texture == 512);
    CHECK(options.each_clip.accuracy.max_normal_error == 2.5);
    CHECK(options.lods == 3);
    CHECK(options.sockets == Names{"Head", "Saddle"});
    CHECK((options.exports == std::vector{Export::openvat, Export::png}));
}

TEST_CASE("the manual has a row for every option") {
    const Bytes manual = read_file(WINGBEAT_SOURCE_DIR "/docs/commands.md");
    for (const OptionRow& row : option_table()) {
        CAPTURE(row.name);
        // The kind is the command itself.
        if (row.name != "kind")
            CHECK(holds(std::string(manual.begin(), manual.end()), "`--" + row.name));
    }
}

TEST_CASE("sizes take decimal and binary units") {
    CHECK(parse_bytes("4096") == 4096);
    CHECK(parse_bytes("1.5kB") == 1500);
    CHECK(parse_bytes("512 KiB") == 524288);
    CHECK(parse_bytes("3GB") == 3000000000);
    for (const char* text : {"", "0", "-1MB", "1,5MB", "1.5", "2M", "MB", "1e99"})
        CHECK(fails_with(Fault::usage, "not a size", [&] { parse_bytes(text); }));
}

TEST_CASE("a recipe of one model, typed on Windows") {
    const Workshop shop;
    const fs::path recipe =
        shop.put("one.toml", "\xEF\xBB\xBFmodel = 'birds\\new.fbx'\r\n[override.0]\r\nfps = 12\r\n");
    const Asset asset = read_recipe(recipe, {}, {}).at(0);
    CHECK(asset.model == shop / "birds/new.fbx");
    CHECK(asset.output == shop / "new");
    CHECK(asset.options.overrides.at(0).options.accuracy.fps == 12);
    CHECK(read_recipe(recipe, "here", {}).at(0).output == "here");
}

TEST_CASE("a mistake in a recipe is named, with its line") {
    const std::pair<std::string, std::string> cases[] = {
        {"\nmax-eror = '1mm'", "r.toml:2: unknown key 'max-eror'. Did you mean 'max-error'?"},
        {"[[assets]]", "Did you mean 'asset'?"},
        {"[[asset]]\nModel = 'a'", ":2: unknown key 'Model'. Did you mean 'model'?"},
        {"texture_size = 64", "Did you mean 'max-texture-size'?"},
        {"max-error = 0.001", ":1: max-error: '0.001' is not a distance"},
        {"max-error = 1mm", "straight quotes"},
        {"max-error = '1mm'\nmax_error = '2mm'", "given twice"},
        {"fps = [24, 30]", "takes one value"},
        {"fps = '29,97'", "not a number"},
        {"lods = true", "takes one value"},
        {"clip = 1.10", "must be text"},
        {"model = \"birds\\new.fbx\"", "Write paths with /"},
        {"model = \"art\\macaw.glb\"", "Write paths with /"},
        {"model = \"art\\Users.glb\"", "Write paths with /"},
        {std::string("\xFF\xFEm\0", 4), "Save it as UTF-8"},
        {"", "names no model"},
        {"[asset]\nmodel = 'a'", "double brackets"},
        {"[[asset]]\nfps = 1", ":1: this asset has no model"},
        {"model = 'a'\n[[asset]]\nmodel = 'b'", "above the first"},
        {"[[asset]]\nmodel = 'a'\n[override.fly]", "[asset.override.fly]"},
        {"[[asset]]\nmodel = 'a'\n[asset.clip.fly]", "[asset.override.NAME]"},
        {"[[asset]]\nmodel = 'a'\n[asset.override]\nfps = 1", "name the clip"},
        {"[[asset]]\nmodel = 'a'\n[asset.override.fly.001]", "needs quotes"},
        {"[[asset]]\nmodel = 'a'\n[asset.override.fly]\nscale = 2", ":4: scale: it holds for a whole bake"},
        {"[[asset]]\nmodel = 'a/b.fbx'\n[[asset]]\nmodel = 'c'\noutput = './B/'",
         ":3: this asset and the one on line 1"},
    };
    const Workshop shop;
    for (const auto& mistake : cases) {
        CAPTURE(mistake.first);
        CHECK(
            fails_with(Fault::usage, mistake.second, [&] { read_recipe(shop.put("r.toml", mistake.first), {}, {}); }));
    }
}
