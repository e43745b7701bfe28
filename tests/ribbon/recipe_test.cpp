#include "baker/cook/cook.h"
#include "baker/cook/recipe.h"
#include "base/image.h"
#include "include/wingbeat/reader.h"
#include "tests/support/catch.h"
#include "tests/support/failure.h"
#include "tests/support/fixture.h"
#include "tests/support/scratch_folder.h"

namespace wingbeat::test {
namespace {

const std::string guide = "[[guide]]\npoints = [[0, 0, 0], [1, 0.5, 0]]\n";

std::vector<Asset> read(const ScratchFolder& folder, const std::string& text, Kind kind = Kind::ribbons) {
    write_file(folder.path / "wings.toml", as_bytes(text));
    return read_recipe(folder.path / "wings.toml", {}, {}, kind);
}

Cooked cook_or_throw(Kitchen& kitchen, const Asset& asset) {
    Cooked result = cook(kitchen, asset);
    if (result.error)
        throw Error(*result.error);
    return result;
}

} // namespace

TEST_CASE("a recipe mixes ribbons with other kinds") {
    const ScratchFolder folder;
    const std::vector<Asset> assets = read(folder, R"(gravity = [0, 1, -0.5]
        [[asset]]
        model = "bird.glb"
        [[asset]]
        model = "bird.glb"
        kind = "ribbons"
        [[asset.guide]]
        bones = ["Arm.L", "Hand.L"]
        colour = "#f00"
        mirror = false
        [[asset.guide]]
        points = [[0, 0, 0], [1, 2, 3.5]]
        strands = 5)",
                                           Kind::bake);
    REQUIRE(assets.size() == 2);
    CHECK(assets[1].output == folder.path / "wings");
    const RibbonOptions& options = assets[1].ribbons;
    CHECK(options.dynamics.gravity == glm::dvec3(0, 1, -0.5));
    REQUIRE(options.guides.size() == 2);
    CHECK(options.guides[0].bones == std::vector<std::string>{"Arm.L", "Hand.L"});
    CHECK(glm::distance(options.guides[0].colour.value(), {1, 0, 0}) < 1e-6);
    CHECK_FALSE(options.guides[0].mirror);
    CHECK(options.guides[1].points.at(1) == glm::dvec3(1, 2, 3.5));
    CHECK(options.guides[1].strands == 5);
    CHECK(options.guides[1].place.ends_with("wings.toml:11"));
}

TEST_CASE("a mistake about ribbons names its line and its fix") {
    const ScratchFolder folder;
    const auto refused = [&](const std::string& text, std::string_view words, Kind kind = Kind::ribbons) {
        return fails_with(Fault::usage, words, [&] { read(folder, text, kind); });
    };
    CHECK(refused("", "ribbons need a guide"));
    CHECK(refused(guide, "wingbeat ribbons", Kind::bake));
    CHECK(refused("[guide]\nstrands = 2", ":1: guide: start each guide with [[guide]]"));
    CHECK(refused(guide + "strnds = 2", ":3: a guide has no key 'strnds'"));
    CHECK(refused(guide + "strands = 0", ":3: strands:"));
    CHECK(refused(guide + "width = \"3cm\"", ":3: width: '3cm'"));
    CHECK(refused(guide + "width = nan", ":3: width:"));
    CHECK(refused(guide + "facing = [0, 0, 0]", ":3: facing: it has no direction"));
    CHECK(refused(guide + "trail = 1", ":3: 'trail' holds for all guides"));
    CHECK(refused("strands = 2\n" + guide, ":1: 'strands' is a key of a guide"));
    CHECK(refused("[[guide]]\npoints = [0, 0, 0]", ":2: points: each point"));
    CHECK(refused("colour = \"gold\"\n" + guide, ":1: colour: 'gold' is not a colour"));
    CHECK(refused("gravity = [0, 1]\n" + guide, ":1: gravity:"));
    CHECK(refused("anim = \"a.fbx\"\n" + guide, "need a model"));
    CHECK(refused("[[asset]]\nmodel = \"a.glb\"\n" + guide, ":3: [[guide]] belongs to no asset"));
}

TEST_CASE("ribbons are baked again only when a guide, a texture or the model changes") {
    const ScratchFolder folder;
    Kitchen kitchen{.device_options = validated()};
    const auto paint = [&](std::uint8_t red) {
        write_file(folder.path / "mine.png", encode_png({1, 1, {red, 0, 0, 255}}));
    };
    const auto cooked = [&](const std::string& text) {
        return cook_or_throw(kitchen, read(folder, "wave-texture = \"mine.png\"\n" + text).at(0));
    };
    CHECK(fails_with(Fault::input, "mine.png", [&] { cooked(guide); }));
    paint(1);
    REQUIRE(cooked(guide).status == CookStatus::baked);
    const Cooked again = cooked("# Only the lines have moved.\n" + guide);
    CHECK(again.status == CookStatus::up_to_date);
    CHECK(again.inputs == std::vector{folder.path / "mine.png"});
    CHECK(cooked(guide + "strands = 1").status == CookStatus::baked);
    paint(2);
    CHECK(cooked(guide + "strands = 1").status == CookStatus::baked);
    CHECK(decode_image(read_file(folder.path / "wings/ribbon-wave.png")).value().rgba[0] == 2);

    std::filesystem::copy_file(WINGBEAT_SOURCE_DIR "/examples/helicopter.glb", folder.path / "body.glb");
    const Cooked worn = cooked("model = \"body.glb\"\n" + guide + "strands = 1");
    CHECK(worn.status == CookStatus::baked);
    CHECK(worn.inputs == std::vector{folder.path / "body.glb", folder.path / "mine.png"});
}

TEST_CASE("the reader library gives all that ribbons are drawn with") {
    const ScratchFolder folder;
    Kitchen kitchen{.device_options = validated()};
    cook_or_throw(
        kitchen,
        read(folder, "engine = \"unreal\"\nlods = 1\nlag = 0.5\n[[guide]]\npoints = [[0, 0, 0], [2, 0, 0]]").at(0));
    const reader::Bake bake = reader::load(folder.path / "wings");
    REQUIRE(bake.ribbons.meshes == std::vector<std::size_t>{0});
    CHECK(bake.ribbons.parameters.at(0) == 0.5F);
    CHECK(bake.ribbons.parameters.at(1) == Approx(0.3 * 2));
    CHECK(bake.ribbons.textures[0].width == 512);
    for (const reader::Geometry& geometry : {bake.meshes[0].geometry, bake.meshes[0].lods.at(0)}) {
        CHECK(geometry.fade_uvs.size() == geometry.uvs.size());
        CHECK(std::ranges::min(geometry.freedoms) == 0);
        CHECK(std::ranges::max(geometry.freedoms) == 1);
    }
}

} // namespace wingbeat::test
