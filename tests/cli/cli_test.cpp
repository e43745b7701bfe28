#include "baker/bake/choose.h"
#include "baker/cli/run.h"
#include "base/image.h"
#include "tests/support/catch.h"
#include "tests/support/fixture.h"
#include "tests/support/scratch_folder.h"

#include <fstream>
#include <map>
#include <sstream>

using namespace wingbeat;
using namespace wingbeat::test;
namespace fs = std::filesystem;

namespace {

const std::string hummingbird = WINGBEAT_SOURCE_DIR "/examples/hummingbird.fbx";
const std::string macaw = WINGBEAT_SOURCE_DIR "/examples/macaw.glb";

struct Outcome {
    int code = 0;
    std::string out;
    std::string errors;
};

Outcome run(const std::vector<std::string>& arguments, bool interactive = false) {
    std::ostringstream out, errors;
    cli::Terminal terminal{out, errors, interactive};
    terminal.progress_time = {};
    const int code = cli::run(arguments, terminal, validated());
    return {code, out.str(), errors.str()};
}

bool holds(const std::string& text, const std::string& words) {
    return text.find(words) != std::string::npos;
}

void expect_refusal(const std::vector<std::string>& arguments, int code, const std::string& words) {
    const Outcome outcome = run(arguments);
    CAPTURE(arguments, outcome.errors);
    CHECK(outcome.code == code);
    CHECK(holds(outcome.errors, words));
    CHECK(outcome.errors.rfind("wingbeat: error: ") == 0);
    CHECK(outcome.out.empty());
}

std::vector<Box> bounds_of_poses(const std::string& obj) {
    std::vector<Box> poses;
    std::ifstream file(obj);
    for (std::string word; file >> word;)
        if (glm::vec3 point; word == "v" && file >> point.x >> point.y >> point.z)
            poses.back().add(point);
        else if (word == "o")
            poses.emplace_back();
    return poses;
}

std::map<std::string, Box> bounds_of_groups(const std::string& obj) {
    std::map<std::string, Box> groups;
    std::vector<glm::vec3> points;
    std::ifstream file(obj);
    for (std::string word, group; file >> word;)
        if (glm::vec3 point; word == "v" && file >> point.x >> point.y >> point.z)
            points.push_back(point);
        else if (std::size_t corner = 0; word == "f" && file >> corner)
            groups[group].add(points.at(corner - 1));
        else if (word == "g")
            file >> group;
    return groups;
}

struct Paths : ScratchFolder {
    std::string operator()(const std::string& name) const { return to_utf8(path / from_utf8(name)); }
};

} // namespace

TEST_CASE("an artist bakes an FBX and sees a sharp body between blurred wings") {
    const Paths in;
    const Outcome baked = run({"bake", hummingbird, "-o", in("out")}, true);
    CAPTURE(baked.errors);
    REQUIRE(baked.code == 0);
    for (const char* words : {"hover", "loops", "error: ", "beats every 1.067 s", "MiB of textures"})
        CHECK(holds(baked.out, words));
    CHECK(holds(baked.errors, "% "));
    CHECK(baked.errors.back() == '\r');

    REQUIRE(run({"render", in("out"), "-o", in("wing.png"), "--shutter", "1.07", "--size", "96", "--samples", "1",
                 "--background", "none"})
                .code == 0);
    const Image image = decode_image(read_file(in("wing.png"))).value();
    int solid = 0, blurred = 0;
    for (std::size_t i = 3; i < image.rgba.size(); i += 4) {
        solid += image.rgba[i] == 255;
        blurred += image.rgba[i] > 2 && image.rgba[i] < 200;
    }
    CHECK(solid > 300);
    CHECK(blurred > 2 * solid);

    const auto draw = [&](const std::string& file, std::vector<std::string> words) {
        words.insert(words.begin(), {"render", in("out"), "-o", in(file), "--size", "24", "--samples", "1"});
        REQUIRE(run(words).code == 0);
    };
    // At 60 beats and 60 frames a second every frame catches the same pose, which is what strobing is.
    draw("strobe-##.png", {"--beat-rate", "60", "--frames", "2", "--tier", "sharp"});
    CHECK(read_file(in("strobe-00.png")) == read_file(in("strobe-01.png")));
    draw("moving-#.png", {"--beat-rate", "15", "--frames", "2"});
    draw("quarter.png", {"--time", "0.26666668", "--shutter", "0.13333334"});
    CHECK(read_file(in("moving-1.png")) != read_file(in("moving-0.png")));
    CHECK(read_file(in("moving-1.png")) == read_file(in("quarter.png")));
    draw("sheet.png", {"--beat-rate", "15", "--frames", "3", "--tier", "all"});
    const Bytes sheet = read_file(in("sheet.png"));
    CHECK(holds({sheet.begin(), sheet.end()}, std::string("acTL\0\0\0\3", 8)));
    CHECK(decode_image(sheet).value().width == 72);
    CHECK(run({"flipbook", in("out"), "-o", in("book.png"), "--size", "16", "--views", "2", "--frames", "2"}).code ==
          0);
    CHECK(decode_image(read_file(in("book.png"))).value().width == 32);
    CHECK(fs::exists(in("book.flipbook.json")));

    CHECK(holds(run({"info", in("out"), "--json"}).out, "\"name\": \"hover\""));
    CHECK(holds(run({"info", hummingbird}).out, "beats every 1.067 s"));
    CHECK(holds(run({"render", in("out"), "-o", in("flow.png"), "--show", "flow", "--size", "8"}).out, "U and V"));
    CHECK(holds(run({"render", in("out"), "-o", in("parts.png"), "--show", "parts", "--size", "8"}).out,
                "orange  blur_0: "));

    // Only the wings reach far from the bird's middle.
    REQUIRE(run({"pose", in("out"), "-o", in("pose.obj")}).code == 0);
    const std::map<std::string, Box> groups = bounds_of_groups(in("pose.obj"));
    REQUIRE(groups.size() == 2);
    CHECK(groups.at("blur_0").size().x > 1.5F * groups.at("body").size().x);
}

TEST_CASE("a model and its bake pose alike, with time clamped to the clip") {
    const Paths in;
    REQUIRE(run({"bake", macaw, "-o", in("out"), "--clip", "glide", "--clip", "0", "--blur", "off", "--flow", "off",
                 "--max-error", "1mm"})
                .code == 0);
    REQUIRE(run({"pose", macaw, "--clip", "flap", "--time=-1,0,0.123,99", "-o", in("model.obj")}).code == 0);
    REQUIRE(run({"pose", in("out"), "--clip", "1", "--time", "-1,0,0.123,99", "-o", in("bake.obj")}).code == 0);
    const std::vector<Box> model = bounds_of_poses(in("model.obj")), bake = bounds_of_poses(in("bake.obj"));
    REQUIRE(bake.size() == 4);
    for (std::size_t i = 0; i < 4; ++i)
        CHECK(glm::distance(model.at(i).max, bake[i].max) < 0.0018F);
    CHECK((model[0].max == model[1].max));
    CHECK(glm::distance(model[1].size(), model[2].size()) > 0.05F);
    expect_refusal({"render", in("out"), "-o", in("a.png"), "--beat-rate", "30"}, 2, "nothing beats");
    expect_refusal({"render", in("out"), "-o", in("a.png"), "--show", "flow"}, 2, "--flow off");
    expect_refusal({"render", in("out"), "-o", in("a.png"), "--eye=1,2,3", "--target=1,2,3"}, 2, "same point");
    expect_refusal({"render", in("out"), "-o", in("no/a.png"), "--size", "4"}, 5, "cannot write");

    CHECK(run({"info", in("out/bake.json")}).out == run({"info", in("out")}).out);
    expect_refusal({"view", in("")}, 3, "Name one, such as");
    CHECK(holds(run({"render", in("out"), "-o", in("a.png"), "--size", "4", "--wind", "1"}).errors, "moves nothing"));

    const Bytes before = read_file(in("out/bake.json"));
    expect_refusal({"bake", macaw, "-o", in("out"), "--max-error", "0.00001mm"}, 1, "misses --max-error");
    CHECK(read_file(in("out/bake.json")) == before);
}

TEST_CASE("a plant is posed in the wind, and baked again from its edited hierarchy") {
    const Paths in;
    const std::string maple = WINGBEAT_SOURCE_DIR "/examples/maple.glb";
    const Outcome baked = run({"wind", maple, "-o", in("out"), "--still-below", "10%"});
    CAPTURE(baked.errors);
    REQUIRE(holds(baked.out, "held still: "));
    const auto box_in = [&](const std::string& strength, const std::string& way) {
        run({"pose", in("out"), "-o", in("a.obj"), "--time", "2", "--wind", strength, "--wind-direction=" + way});
        return bounds_of_poses(in("a.obj")).at(0);
    };
    CHECK(box_in("1", "1,0,0").centre().x > box_in("0", "1,0,0").centre().x + 0.02);
    CHECK(box_in("1", "0,0,-1").centre().z < box_in("0", "1,0,0").centre().z - 0.02);
    expect_refusal({"pose", macaw, "-o", in("a.obj"), "--wind", "1"}, 2, "wingbeat wind");

    fs::copy(in("out/hierarchy.json"), in("mine.json"));
    const std::vector<std::string> again = {"wind", maple, "-o", in("out"), "--hierarchy", in("mine.json")};
    CHECK(holds(run(again).out, "held still: "));
    CHECK(holds(run(again).out, "up to date"));
    std::ofstream(in("mine.json"), std::ios::app) << "}";
    expect_refusal(again, 3, "mine.json");
}

TEST_CASE("a faded loop reports how far its end moved") {
    const Paths in;
    const Outcome baked = run({"wind", macaw, "-o", in("out"), "--range", "part=0s-2.5s", "--clip", "glide", "--clip",
                               "part", "--loop-fade", "1"});
    CHECK(holds(baked.out, "2.5 s, loops"));
    CHECK(holds(baked.out, "the fade that loops 'part' moves its end by "));
}

TEST_CASE("a take is cut into ranges, and a second file adds its clip") {
    const Paths in;
    const Outcome baked = run({"bake", hummingbird, "-o", in("out"), "--range", "down=0-15", "--range", "up=15-32",
                               "--root-motion", "remove", "--blur", "off", "--flow", "off"});
    CHECK(holds(baked.out, "0: down: 0.5 s"));
    CHECK(holds(run({"info", hummingbird, "--anim", hummingbird}).out, "1: hummingbird: 1.06667 s"));
    expect_refusal({"bake", hummingbird, "-o", in("out"), "--range", "late=0-900"}, 2, "late");
}

TEST_CASE("bad input gets one message and its exit code") {
    const Paths in;
    write_file(in("empty.fbx"), {});
    write_file(in("cut.fbx"), std::span<const std::uint8_t>(read_file(hummingbird)).first(200000));
    write_file(in("cut.glb"), std::span<const std::uint8_t>(read_file(macaw)).first(200000));
    write_file(in("still.obj"), as_bytes("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"));
    for (const char* name : {"missing.fbx", "empty.fbx", "cut.fbx", "cut.glb"})
        expect_refusal({"bake", in(name), "-o", in("out")}, 3, name);
    expect_refusal({"bake", in("still.obj"), "-o", in("out")}, 3, "no animation");
    expect_refusal({"bake", macaw, "-o", in("out"), "--clip", "soar"}, 2, "1: glide");
    expect_refusal({"bake", macaw, "-o", in("out"), "--exclude", "Beak"}, 2, "Wings");
    expect_refusal({"bake", macaw, "-o", in("out"), "--device", "99"}, 4, "0: ");
    expect_refusal({"bake", macaw, "-o", in("empty.fbx/out")}, 5, "writable");
    expect_refusal({"render", in(""), "-o", in("a.png")}, 3, "not a bake");
    expect_refusal({"pose", macaw, "-o", in("cut.glb")}, 2, ".obj");
    CHECK(!fs::exists(in("out")));
}

TEST_CASE("malformed options are refused by name") {
    const std::vector<std::vector<std::string>> cases = {
        {"bake", "--fps", "3O"},        {"bake", "--fps", "29,97"},    {"bake", "--fps", "nan"},
        {"bake", "--scale", "0"},       {"bake", "--substeps", "1.5"}, {"bake", "--max-error", "1"},
        {"bake", "--max-error", "-1%"}, {"bake", "--loop", "maybe"},   {"bake", "--speed", "2"},
        {"pose", "--time", "1,,2"},     {"render", "--eye", "1,2"},    {"render", "--size", "99999"},
        {"render", "--shutter", "-1"},  {"render", "--tier", "best"},  {"render", "--background", "12345g"}};
    for (const std::vector<std::string>& words : cases)
        expect_refusal({words[0], "subject", "-o", "output", words[1], words[2]}, 2, words[1]);
    expect_refusal({"bake", macaw}, 2, "--output");
    expect_refusal({}, 2, "no command");
}

TEST_CASE("a clip from Blender is found by its action's name, if only one has it") {
    const std::vector<std::string> names = {"Rig|Fly", "Rig|Idle", "Prop|Idle", "Rig|Hit", "Hit"};
    CHECK(find_clip(names, "Fly") == 0);
    CHECK(find_clip(names, "Hit") == 4);
    CHECK_THROWS(find_clip(names, "Idle"));
}

TEST_CASE("a slip on the command line is answered with what was probably meant") {
    expect_refusal({"bak", "x"}, 2, "the nearest is 'bake'");
    expect_refusal({"bird.fbx", "-o", "out"}, 2, "needs a command");
    expect_refusal({"bake", "bird.fbx", "-o", "out", "--watch", "--depfile", "d"}, 2, "--watch never ends");
    expect_refusal({"bake", "My", "Bird.fbx", "-o", "out"}, 2, "in quotes");
    expect_refusal({"bake", "bird.fbx", "--lod=2"}, 2, "the nearest is --lods");
    expect_refusal({"bake", "trees.toml", "--stiffness", "2"}, 2, "--stiffness goes only with: wind");
    expect_refusal({"bake", "bird.fbx", "--depfile-target", "done"}, 2, "requires --depfile");
    expect_refusal({"view", "out", "--open", "--no-open"}, 2, "excludes");
    CHECK(run({"help", "wind"}).out == run({"wind", "--help"}).out);
    CHECK(run({"help"}).out == run({"--help"}).out);
}

TEST_CASE("help gives defaults and examples") {
    for (const char* command : {"bake", "render", "flipbook", "pose", "info"}) {
        const Outcome help = run({command, "--help"});
        CHECK(help.code == 0);
        CHECK(holds(help.out, std::string("  wingbeat ") + command));
    }
    CHECK(holds(run({"bake", "--help"}).out, "[0.1%]"));
    CHECK(holds(run({"devices"}).out, "default)"));
}
