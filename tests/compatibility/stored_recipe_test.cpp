#include "baker/cook/recipe.h"
#include "tests/support/catch.h"

#include <glm/geometric.hpp>

using namespace wingbeat;

namespace {

using Names = std::vector<std::string>;

const std::filesystem::path recipe_folder = WINGBEAT_SOURCE_DIR "/tests/compatibility/version-1";

Asset stored_asset(std::size_t index) {
    return read_recipe(recipe_folder / "every_key.toml", {}, {}).at(index);
}

} // namespace

TEST_CASE("the stored recipe's bake keeps its meaning") {
    const Asset asset = stored_asset(0);
    CHECK(asset.kind == Kind::bake);
    CHECK(asset.model == recipe_folder / "birds/eagle.fbx");
    CHECK(asset.output == recipe_folder / "cooked/eagle-far");
    CHECK(asset.motion.animations == std::vector{recipe_folder / "birds/eagle@dive.fbx"});
    CHECK(asset.motion.root_motion == RootMotion::remove);
    const auto range = [&](std::size_t index) {
        const ClipRange& found = asset.motion.ranges.at(index);
        return std::tuple(found.name, found.first, found.last, found.in_seconds);
    };
    CHECK((range(0) == std::tuple("soar", 10, 40, false)));
    CHECK((range(1) == std::tuple("land", 0.5, 2, true)));

    const BakeOptions& options = asset.options;
    CHECK(options.clips == Names{"soar", "2"});
    CHECK(options.mode == Mode::vertex);
    CHECK(options.max_fetches == 12);
    CHECK(options.max_bytes == 2097152);
    CHECK(options.largest_texture == 512);
    CHECK(options.excluded == Names{"Eyes"});
    CHECK(options.scale == 0.5);
    CHECK(options.blur.card_columns == 16);
    CHECK(!options.flow);
    CHECK(options.lods == 3);
    CHECK(options.sockets == Names{"Head", "Saddle"});
    CHECK(options.exports == std::vector{Export::openvat, Export::houdini, Export::png});
    CHECK(options.engine == Engine::unreal);

    const auto all_of = [](const ClipOptions& clip) {
        const Accuracy& accuracy = clip.accuracy;
        return std::tuple(accuracy.max_error.value, accuracy.max_error.relative, accuracy.max_normal_error,
                          accuracy.fps, accuracy.substeps, clip.loop, clip.blur, clip.blur_parts);
    };
    CHECK((all_of(options.each_clip) ==
           std::tuple(0.002, false, 2.5, 24, 6, LoopMode::on, true, Names{"Wing.L", "Wing.R"})));
    CHECK(options.overrides.at(0).clip == "dive.001");
    CHECK((all_of(options.overrides[0].options) == std::tuple(0.005, true, 10, 0, 4, LoopMode::off, false, Names{})));
}

TEST_CASE("the stored recipe's wind keeps its meaning") {
    const Asset asset = stored_asset(1);
    CHECK(asset.kind == Kind::wind);
    CHECK(asset.output == recipe_folder / "cooked/oak");
    CHECK(asset.options.exports == std::vector{Export::pivot_painter});
    CHECK(asset.options.wind == WindOptions{.form = WindForm::colours,
                                            .strongest = 1.5,
                                            .stiffness = {1, 2, 3, 4},
                                            .speed = glm::vec4(2),
                                            .mask = Painted::red,
                                            .phase = Painted::off});
}

TEST_CASE("the stored recipe's ribbons keep their meaning") {
    const Asset asset = stored_asset(2);
    const RibbonOptions& ribbons = asset.ribbons;
    CHECK(asset.kind == Kind::ribbons);
    CHECK(asset.output == recipe_folder / "cooked/every_key");
    CHECK(glm::distance(ribbons.colour, glm::vec3(1, 0, 0)) < 1e-6F);
    CHECK(ribbons.brightness == 3);
    CHECK(glm::distance(ribbons.bloom_colour, glm::vec3(0, 1, 0)) < 1e-6F);
    CHECK(ribbons.bloom == 0.5);
    CHECK(ribbons.pan == 1.5);
    CHECK(ribbons.dynamics.gravity == glm::dvec3(0, -1, 0.5));
    CHECK(ribbons.dynamics.trail == 0.5);
    CHECK(ribbons.dynamics.flutter == 2);
    CHECK(ribbons.lag == 0.25);
    CHECK(ribbons.seed == 7);
    CHECK(ribbons.textures == std::array{recipe_folder / "wave.png", recipe_folder / "pattern.png",
                                         recipe_folder / "fade.png", recipe_folder / "bloom.png"});

    const Guide& guide = ribbons.guides.at(0);
    CHECK(guide.bones == Names{"Shoulder", "Wrist"});
    CHECK(guide.points == std::vector<glm::dvec3>{{0.25, 0, 0}, {1, 0.5, 0}});
    CHECK(guide.strands == 5);
    CHECK(guide.segments == 12);
    CHECK(guide.width == 0.125);
    CHECK(guide.spread == 0.75);
    CHECK(guide.facing == glm::dvec3(0, 1, 0));
    CHECK(glm::distance(guide.colour.value(), glm::vec3(0, 0, 1)) < 1e-6F);
    CHECK(guide.fill == 0.5);
    CHECK(!guide.mirror);
    CHECK(ribbons.guides.at(1).attach == "Spine");
    CHECK(ribbons.guides[1].mirror);
}

TEST_CASE("the stored recipe of version 2 keeps its blur's budget and tiers") {
    const std::vector<Asset> assets = read_recipe(recipe_folder.parent_path() / "version-2/bakes.toml", {}, {});
    CHECK(assets.at(0).options.blur.bytes == 163840);
    CHECK(assets.at(0).options.blur.tiers == BlurTiers::both);
    CHECK(assets.at(1).options.blur.bytes == 65536);
    CHECK(assets.at(1).options.blur.tiers == BlurTiers::cards);
}
