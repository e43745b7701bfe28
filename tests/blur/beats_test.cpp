#include "baker/blur/beats.h"
#include "tests/support/catch.h"
#include "tests/support/failure.h"
#include "tests/support/fixture.h"
#include "tests/support/models.h"

#include <random>
#include <set>

using namespace wingbeat;
using namespace wingbeat::test;

namespace {

std::vector<Beat> beats_of(const Scene& scene, const std::vector<std::string>& parts = {}) {
    gpu::Device device(validated());
    return find_beats({device, scene}, scene.clips[0], parts);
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
    CHECK(beats_of(flyer({.stroke = 0.15, .beats = 30})).empty());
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
