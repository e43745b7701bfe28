// Models that are barely models, through every command that bakes.

#include "baker/preview/playback.h"
#include "formats/bake_folder.h"
#include "tests/faults/command.h"
#include "tests/scene/fixtures.h"
#include "tests/support/catch.h"
#include "tests/support/models.h"

#include <sstream>

using namespace wingbeat;
using namespace wingbeat::test;
namespace fs = std::filesystem;

namespace {

/// Loose triangles that turn about Z, at an even pace between keys.
struct OddModel {
    std::vector<glm::vec3> corners = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    std::vector<float> times = {0, 1};
    std::vector<float> turns = {0, 0.125F};

    glm::vec3 corner_at(std::uint32_t corner, double time) const {
        const double fraction = times.back() > 0 ? time / times.back() : 0;
        return turned(tau * std::lerp(turns.front(), turns.back(), fraction), {0, 0, 1}) *
               glm::dvec4(corners[corner], 1);
    }
};

template <typename Item>
void add_floats(Gltf& gltf, std::string_view type, const std::vector<Item>& items) {
    const std::size_t bytes = items.size() * sizeof(Item);
    gltf.add_bytes(type, 5126, {reinterpret_cast<const char*>(items.data()), bytes}, bytes / sizeof(float), "");
}

std::string as_gltf(const OddModel& model) {
    Gltf gltf;
    add_floats(gltf, "VEC3", model.corners);
    add_floats(gltf, "VEC2", std::vector<glm::vec2>(model.corners.begin(), model.corners.end()));
    add_floats(gltf, "SCALAR", model.times);
    std::vector<glm::vec4> rotations;
    rotations.reserve(model.turns.size());
    for (const float turn : model.turns)
        rotations.emplace_back(0, 0, std::sin(tau * turn / 2), std::cos(tau * turn / 2));
    add_floats(gltf, "VEC4", rotations);
    return gltf.text(R"("nodes": [{"name": "blade", "mesh": 0}],
        "meshes": [{"name": "blade", "primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}}]}],
        "animations": [{"samplers": [{"input": 2, "output": 3}],
                        "channels": [{"sampler": 0, "target": {"node": 0, "path": "rotation"}}]}])");
}

struct Bench {
    explicit Bench(OddModel odd) : model(std::move(odd)) {
        put_file(scratch, "odd.gltf", as_gltf(model));
        put_file(scratch, "odd.toml",
                 "model = 'odd.gltf'\n[[guide]]\npoints = [[0, 0, 0], [1, 0.5, 0]]\nstrands = 1\nsegments = 4\n");
    }

    /// `line` is a command and its options.
    Outcome run(const std::string& line) const {
        std::istringstream text(line);
        std::vector<std::string> words{std::istream_iterator<std::string>(text), {}};
        const fs::path subject = scratch.path / (words[0] == "ribbons" ? "odd.toml" : "odd.gltf");
        words.insert(words.end(), {to_utf8(subject), "--max-error", "1mm", "-o", to_utf8(folder)});
        return run_command(words);
    }

    /// Each vertex plays where some corner of the model is, with a normal of length 1.
    void check_bakes(gpu::Device& device, const std::string& line) const {
        const Outcome outcome = run(line);
        CAPTURE(line, outcome.errors);
        REQUIRE(outcome.code == 0);
        const Bake bake = read_bake(folder);
        const BakedClip& clip = bake.clips.at(0);
        Stage stage = set_stage(device, bake);
        const double time = 0.4 * clip.duration;
        const std::vector<PlayedVertex> played = play_vertices(stage, clip, time);
        auto vertex = played.begin();
        for (std::uint32_t mesh = 0; mesh < bake.meshes.size(); ++mesh)
            for (std::size_t i = 0; i < bake.meshes[mesh].geometry.positions.size(); ++i, ++vertex) {
                float nearest = INFINITY;
                for (std::uint32_t corner = 0; corner < model.corners.size(); ++corner)
                    nearest = std::min(nearest, glm::distance({vertex->position}, model.corner_at(corner, time)));
                CHECK(nearest < (is_ribbon(bake, mesh) ? 2 : 0.00101F));
                CHECK(glm::length(glm::vec3(vertex->normal)) == Approx(1).margin(1e-3));
            }
    }

    void check_refuses(const std::string& line, std::string_view reason) const {
        fs::remove_all(folder);
        const Outcome outcome = run(line);
        CAPTURE(line, outcome.errors);
        CHECK(outcome.is_refusal(3, reason));
        CHECK(!fs::exists(folder));
    }

    OddModel model;
    ScratchFolder scratch;
    fs::path folder = scratch.path / "out";
};

const std::vector<std::string> animated_bakes = {
    "bake --clip 0 --blur off --mode vertex --lods 2 --export openvat,houdini,png --socket blade",
    "bake --clip 0 --blur off --mode dense --fps 30",
    "bake --clip 0 --mode bone",
    "ribbons --clip 0 --lods 1",
};
const std::vector<std::string> wind_bakes = {"wind --lods 1 --export pivot-painter", "wind --form colours"};

const std::vector<glm::vec3> in_a_line = {{0, 0, 0}, {1, 0, 0}, {0.5, 0, 0}}, at_a_point(3, {1, 0, 0});

/// A sound triangle, a line and a point.
std::vector<glm::vec3> mixed_corners() {
    std::vector<glm::vec3> corners = OddModel().corners;
    corners.insert(corners.end(), in_a_line.begin(), in_a_line.end());
    corners.insert(corners.end(), at_a_point.begin(), at_a_point.end());
    return corners;
}

} // namespace

TEST_CASE("one triangle, degenerate triangles and clips of no length bake right") {
    gpu::Device device(validated());
    const auto [name, model] = GENERATE(table<std::string, OddModel>({
        {"one triangle", {}},
        {"some with no area", {.corners = mixed_corners()}},
        {"one key", {.times = {0}, .turns = {0}}},
    }));
    CAPTURE(name);
    const Bench bench(model);
    for (const auto& commands : {animated_bakes, wind_bakes})
        for (const std::string& command : commands)
            bench.check_bakes(device, command);
}

TEST_CASE("a model with no area at all animates, but is no plant") {
    gpu::Device device(validated());
    const Bench bench({.corners = GENERATE(in_a_line, at_a_point)});
    for (const std::string& command : animated_bakes)
        bench.check_bakes(device, command);
    for (const std::string& command : wind_bakes)
        bench.check_refuses(command, "has any area");
}

TEST_CASE("a clip of no length is baked only if it is named, and has no blur") {
    gpu::Device device(validated());
    const Bench bench({.times = {0, 0}, .turns = {0, 0}});
    bench.check_refuses("bake", "no animation");
    bench.check_bakes(device, "wind --clip 0");
    bench.check_bakes(device, "bake --clip 0 --blur blade");
    CHECK(read_bake(bench.folder).clips[0].blur.empty());
}

TEST_CASE("triangles with no area add nothing to a blur") {
    const Bench bench({.corners = mixed_corners(), .times = {0, 0.25, 0.5, 0.75, 1}, .turns = {0, 0.25, 0.5, 0.75, 1}});
    Baked baked(import_scene(bench.scratch.path / "odd.gltf"), {.blur = {.card_columns = 8}});
    // The sound one covers a quarter of each turn, out to its long side.
    for (const Tier tier : {Tier::volume, Tier::cards}) {
        const Pixels pixels = render(baked.stage, plain_shot({0, 0, 1}, tier, 0.5, 1, 48));
        CHECK(pixel_at(pixels, -0.5F, 0).a == Approx(0.25).margin(0.04));
        CHECK(pixel_at(pixels, 0, -1.15F).a < 0.01F);
    }
}

TEST_CASE("a key that is not a number is refused by every command") {
    const OddModel model =
        GENERATE(OddModel{.turns = {0, NAN}}, OddModel{.times = {0, NAN}}, OddModel{.times = {0, INFINITY}},
                 OddModel{.times = {0, 1, 2}, .turns = {0, NAN, 0}});
    const Bench bench(model);
    for (const auto& commands : {animated_bakes, wind_bakes})
        for (const std::string& command : commands)
            bench.check_refuses(command, "not a finite number");
}
