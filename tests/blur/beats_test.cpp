#include "baker/blur/find/beats.h"
#include "baker/blur/find/names.h"
#include "tests/blur/creatures.h"
#include "tests/support/catch.h"
#include "tests/support/failure.h"
#include "tests/support/fixture.h"
#include "tests/support/models.h"

#include <map>
#include <random>
#include <set>

using namespace wingbeat;
using namespace wingbeat::test;

namespace {

std::vector<Beat> beats_of(const Scene& scene, const std::vector<std::string>& parts = {}) {
    gpu::Device device(validated());
    return find_beats({device, scene}, scene.clips[0], parts).beats;
}

std::set<std::uint32_t> meshes_of(const std::vector<Beat>& beats) {
    std::set<std::uint32_t> meshes;
    for (const Beat& beat : beats)
        for (const BeatingWing& wing : beat.wings)
            for (const SourceTriangle& triangle : wing.triangles)
                meshes.insert(triangle.mesh);
    return meshes;
}

} // namespace

TEST_CASE("wings and their period are found, whatever the body does") {
    std::mt19937 random(2);
    const auto number = [&] { return std::uniform_real_distribution(0.0, 1.0)(random); };
    for (const double beats : {1.0, 2.0, 3.0, 2.6, 11.0, 40.0}) {
        const Flight flight{0.5 + 0.7 * number(), beats, 0.3 * number(), 20 * number(), 1, number() < 0.5};
        CAPTURE(beats, flight.stroke, flight.hind_wings);
        const std::vector<Beat> found = beats_of(flyer(flight));
        REQUIRE(found.size() == 1);
        CHECK(found[0].period == Approx(1 / beats).epsilon(0.002));
        CHECK(!found[0].spins);
        CHECK(found[0].wings.size() == (flight.hind_wings ? 4 : 2));
        CHECK(!meshes_of(found).contains(0));
    }
}

TEST_CASE("a rotor's turn and blades are found, also from part of a turn") {
    const auto [blades, turns] = GENERATE(table<int, double>({{1, 1}, {2, 5}, {3, -1}, {4, 0.25}, {5, 1.7}}));
    const std::vector<Beat> found = beats_of(rotor(blades, turns));
    REQUIRE(found.size() == 1);
    CHECK(found[0].spins);
    CHECK(found[0].repeats == blades);
    CHECK(found[0].period == Approx(1 / std::abs(turns)).epsilon(0.002));
}

TEST_CASE("swaying, travelling and turning once aside are no beat") {
    CHECK(beats_of(flyer({.stroke = 0.15})).empty());
    CHECK(beats_of(flyer({.stroke = 0.05, .beats = 30})).empty());
    CHECK(beats_of(flyer({.stroke = 0, .bob = 3, .travel = 10})).empty());
    CHECK(beats_of(rotor(1, 0.3)).empty());
}

TEST_CASE("feathers that lie along the hinge go with their wing") {
    Scene scene = flyer();
    for (const float out : {0.05F, 0.15F, 0.3F, 0.6F})
        add_mesh(scene, 1, sheet({out, 0, -0.1}, {0, 0, -0.3}, {0.03, 0, 0}));
    const std::vector<Beat> found = beats_of(scene);
    CHECK(meshes_of(found) == std::set<std::uint32_t>{1, 2, 3, 4, 5, 6});
    CHECK(found.at(0).wings.size() == 2);
}

TEST_CASE("a stem that bends far in the wind is no wing") {
    Scene scene;
    Mesh& stem = add_mesh(scene, add_node(scene, "stem"), sheet({0, 0, 0}, {0, 1, 0}, {0.1, 0, 0}));
    stem.morphs.emplace_back();
    for (const glm::vec3& position : stem.geometry.positions) {
        stem.morphs[0].vertices.push_back(stem.morphs[0].vertices.size());
        stem.morphs[0].positions.emplace_back(0, 0, position.y * position.y);
    }
    Clip& wind = add_clip(scene, 1, [](double) { return std::vector{glm::dmat4(1)}; });
    wind.pose_at = [](double time) { return Pose{{glm::dmat4(1)}, {static_cast<float>(0.45 * std::sin(tau * time))}}; };
    scene.rest = wind.pose_at(0);
    CHECK(beats_of(scene).empty());

    // The same sweep from a hinge is one, though it has no bones.
    for (glm::vec3& offset : stem.morphs[0].positions)
        offset.z = std::sqrt(offset.z);
    CHECK(beats_of(scene).size() == 1);
}

TEST_CASE("parts can be chosen by bone, mesh, material or vertex colour") {
    Scene scene = flyer({.stroke = 0.15});
    Geometry& painted = scene.meshes[2].geometry;
    painted.colour_sets = {std::vector(painted.positions.size(), glm::vec4(0, 1, 0, 1))};
    using Meshes = std::set<std::uint32_t>;
    CHECK(meshes_of(beats_of(scene, {"left 0"})) == Meshes{1});
    CHECK(meshes_of(beats_of(scene, {"right 0 mesh"})) == Meshes{2});
    CHECK(meshes_of(beats_of(scene, {"left 0 paint", "colour:g"})) == Meshes{1, 2});
    CHECK(fails_with(Fault::usage, "left 0 paint", [&] { beats_of(scene, {"tail"}); }));
    CHECK(fails_with(Fault::usage, "Paint that channel", [&] { beats_of(scene, {"colour:r"}); }));
}

TEST_CASE("parts can be added to what was found, and taken from it") {
    Scene scene = flyer({.hind_wings = true});
    using Meshes = std::set<std::uint32_t>;
    CHECK(meshes_of(beats_of(scene, {"auto", "-left 1"})) == Meshes{1, 2, 4});
    CHECK(meshes_of(beats_of(scene, {"-left 1", "-right 1 paint"})) == Meshes{1, 2});
    CHECK(meshes_of(beats_of(scene, {"body", "-left 0"})) == Meshes{2, 3, 4});
    CHECK(fails_with(Fault::usage, "'tail' selects nothing", [&] { beats_of(scene, {"auto", "-tail"}); }));

    const Scene dog = creature({.wings = true, .tail = true});
    CHECK(carriers_of(dog, beats_of(dog, {"auto", "tail"})) == Names{"left wing", "right wing", "tail"});
    CHECK(carriers_of(dog, beats_of(dog, {"tail"})) == Names{"tail"});
}

TEST_CASE("walkers and swimmers get no blur, and flyers blur only their wings, however many cycles a clip holds") {
    const int cycles = GENERATE(1, 8);
    const bool named = GENERATE(true, false);
    const Rigging rigging = GENERATE(Rigging::tree, Rigging::flattened, Rigging::morphs);
    CAPTURE(cycles, named, rigging);
    const auto blurred = [&](Anatomy anatomy) {
        anatomy.cycles = cycles;
        const Scene original = creature(anatomy), scene = exported(original, rigging, named);
        const std::vector<Beat> found = beats_of(scene);
        for (const Beat& beat : found)
            CHECK(beat.period == Approx(1.0 / cycles).epsilon(0.01));
        return carriers_of(original, found);
    };
    CHECK(blurred({.legs = Gait::walk, .tail = true, .ears = true}).empty());
    CHECK(blurred({.legs = Gait::bound, .tail = true}).empty());
    CHECK(blurred({.arms = true, .legs = Gait::walk}).empty());
    CHECK(blurred({.fins = true}).empty());
    const Names wings = {"left wing", "right wing"};
    CHECK(blurred({.wings = true}) == wings);
    CHECK(blurred({.wings = true, .legs = Gait::bound, .tail = true, .ears = true}) == wings);
}

TEST_CASE("only its names tell a ray from a bird") {
    Scene ray = exported(creature({.wings = true}), Rigging::tree, false);
    CHECK(beats_of(ray).size() == 1);
    ray.clips[0].name = "Armature|SwimFast";
    CHECK(beats_of(ray).empty());
}

TEST_CASE("a small stroke is a beat if it is keyed quickly") {
    CHECK(beats_of(flyer({.stroke = 0.15, .beats = 30})).at(0).period == Approx(1.0 / 30).epsilon(0.002));
}

TEST_CASE("beats that come in bursts are found by their strokes") {
    Scene scene = flyer({.beats = 5});
    Clip& clip = scene.clips[0];
    clip.duration = 4; // Five beats, a glide, and five more.
    clip.pose_at = [beat = clip.pose_at](double time) { return beat(std::min(std::fmod(time, 2.0), 1.0)); };
    CHECK(beats_of(scene).at(0).period == Approx(0.2).epsilon(0.05));
}

TEST_CASE("wheels, a spinning head and a turntable are no rotors") {
    const auto spinning = [](const Geometry& geometry, double seconds, bool on_body) {
        Scene scene;
        const std::uint32_t body = add_node(scene, "a");
        if (on_body)
            add_mesh(scene, body, rod({0, 0, -2}, {0, 0, 1.8}, 0.3F));
        add_mesh(scene, add_node(scene, "b", 0), geometry);
        add_clip(scene, seconds, [=](double time) {
            return std::vector{glm::dmat4(1), turned(tau * time / seconds, {0, 0, 1})};
        });
        return beats_of(scene);
    };
    const Geometry blades = rod({-1, 0, 0}, {2, 0, 0}, 0.05F);
    CHECK(spinning(blades, 0.5, true).at(0).repeats == 2);
    CHECK(spinning(rod({0, 0, 0}, {0, 0, 0.1}, 1), 0.5, true).empty());
    CHECK(spinning(rod({0, 0, 0}, {0, 0, 1}, 0.5F), 0.5, true).empty());
    CHECK(spinning(rod({0, 0, 0}, {1, 0, 0}, 0.05F), 0.5, true).empty());
    CHECK(spinning(blades, 6, false).empty());
}

TEST_CASE("each bird of a flock has a blur of its own, and those past the limit are reported") {
    const Scene bird = flyer();
    Scene flock;
    constexpr int birds = 5;
    for (int index = 0; index < birds; ++index)
        for (std::uint32_t node = 0; node < 3; ++node)
            add_mesh(flock, add_node(flock, fmt::format("{} {}", index, node), node == 0 ? -1 : 3 * index),
                     bird.meshes[node].geometry);
    add_clip(flock, 1, [&](double time) {
        const Pose pose = bird.clips[0].pose_at(time);
        std::vector<glm::dmat4> locals;
        for (int index = 0; index < birds; ++index)
            locals.insert(locals.end(), {moved({4 * index, 0, 5 * (index + 1) * time}), pose.nodes[1], pose.nodes[2]});
        return locals;
    });
    gpu::Device device(validated());
    const Survey survey = find_beats({device, flock}, flock.clips[0]);
    REQUIRE(survey.beats.size() == most_beats_per_clip);
    for (const Beat& beat : survey.beats) {
        REQUIRE(beat.wings.size() == 2);
        CHECK(beat.wings[0].tip.mesh / 3 == static_cast<std::uint32_t>(beat.body) / 3);
    }
    CHECK_THAT(doubts_of(survey, "flock").at(0), Catch::Contains("room for 4 parts"));
}

TEST_CASE("each moving piece is explained") {
    const Scene scene = creature({.wings = true, .legs = Gait::walk, .tail = true});
    gpu::Device device(validated());
    std::map<std::string, Finding> findings;
    for (const Finding& finding : find_beats({device, scene}, scene.clips[0]).findings)
        findings[finding.name] = finding;
    CHECK(findings.at("left wing").blurred);
    CHECK_THAT(findings.at("left wing").reasons, Catch::Contains("named as a wing"));
    CHECK(!findings.at("left leg").blurred);
    CHECK_THAT(findings.at("left leg").reasons, Catch::Contains("round"));
    CHECK_THAT(findings.at("tail").reasons, Catch::Contains("no twin"));
}

TEST_CASE("names are read word by word") {
    for (const char* name : {"Wing.L", "leftwing01", "Bip01 R ForeWing", "Flügel_links", "ala_izq", "左翼"})
        CHECK(meaning_of(name).wing);
    for (const char* name : {"SwingArm", "Drawing", "Palace", "glowing_eye"})
        CHECK(!meaning_of(name).wing);
    CHECK(meaning_of("PectoralFin2").other_part);
    CHECK(!meaning_of("Finger_rear").other_part);
    CHECK(meaning_of("MainROTOR").rotor);
}
