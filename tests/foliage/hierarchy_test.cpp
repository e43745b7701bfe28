#include "baker/foliage/hierarchy.h"
#include "baker/foliage/painted.h"
#include "tests/foliage/plants.h"
#include "tests/support/catch.h"
#include "tests/support/failure.h"
#include "tests/support/models.h"

#include <map>
#include <set>

namespace wingbeat::test {
namespace {

Plant hierarchy_of(const Scene& scene) {
    std::vector<glm::vec3> positions;
    for (const Mesh& mesh : scene.meshes)
        positions.insert(positions.end(), mesh.geometry.positions.begin(), mesh.geometry.positions.end());
    return find_hierarchy(survey_model(scene, positions, {}), [](double) {});
}

double score(const Grown& grown) {
    return share_right(hierarchy_of(grown.scene).elements, grown.elements);
}

Scene loose(const std::vector<Geometry>& pieces) {
    Scene scene;
    add_node(scene, "model");
    scene.rest.nodes = {glm::dmat4(1)};
    for (const Geometry& piece : pieces)
        add_mesh(scene, 0, piece);
    return scene;
}

TEST_CASE("random trees are recovered, rigged or not, and welded or not") {
    const Rigging rigging = GENERATE(Rigging::none, Rigging::nodes, Rigging::bones, Rigging::bone_chains);
    const bool welded = GENERATE(false, true);
    const unsigned seed = GENERATE(1U, 2U, 3U, 4U);
    CAPTURE(rigging, welded, seed);
    CHECK(score(tree({.seed = seed, .welded = welded, .rigging = rigging, .rings = welded ? 30 : 9})) >= 0.95);
}

TEST_CASE("coarse, fine, curved, deep and broad-leaved trees are recovered") {
    CHECK(score(tree({.curve = 0.01F, .sides = 3, .rings = 1})) >= 0.95);
    CHECK(score(tree({.sides = 20, .rings = 120})) >= 0.95);
    CHECK(score(tree({.curve = 1.5F})) >= 0.95);
    CHECK(score(tree({.children = {3, 3, 2, 2, 2}})) >= 0.95);
    CHECK(score(tree({.leaf_width = 1})) >= 0.95);
    CHECK(score(tree({.leaf_width = 1.6F})) >= 0.95);
    CHECK(score(tree({.children = {12, 8, 12}})) >= 0.95);
}

TEST_CASE("levels, lengths and masks are those that the tree was grown with") {
    const Grown grown = tree();
    const Plant plant = hierarchy_of(grown.scene);
    for (const Element& truth : grown.elements) {
        const Element found = std::ranges::min(
            plant.elements, {}, [&](const Element& element) { return glm::distance(element.pivot, truth.pivot); });
        CHECK(found.level == truth.level);
        CHECK(found.depth == truth.depth);
        CHECK(found.length == Approx(truth.length).epsilon(0.03));
    }
    // The trunk comes first, in 13 rings of 7 vertices.
    for (std::size_t vertex = 0; vertex < std::size_t{13} * 7; ++vertex) {
        const std::size_t ring = vertex / 7;
        CHECK(plant.masks[vertex] == Approx(static_cast<double>(ring) / 12).margin(ring == 0 ? 0 : 0.02));
    }
}

TEST_CASE("the leaves of a twig share a phase, and twigs differ") {
    const Plant plant = hierarchy_of(tree().scene);
    std::map<int, std::set<float>> of_twig;
    std::set<float> all;
    for (std::size_t vertex = 0; vertex < plant.phases.size(); ++vertex)
        if (const Element& element = plant.elements[plant.element_of[vertex]]; element.level == PlantLevel::leaf) {
            of_twig[element.parent].insert(plant.phases[vertex]);
            all.insert(plant.phases[vertex]);
        }
    CHECK(all.size() == 21);
    for (const auto& [twig, phases] : of_twig)
        CHECK(phases.size() == 1);
}

TEST_CASE("each blade of grass is its own root") {
    CHECK(score(grass(200)) == 1);
    CHECK(score(grass(200, 2, 0.4F)) == 1);

    SECTION("on a card that is wider than it is high") {
        const Plant plant = hierarchy_of(loose({sheet({-1, 0, 0}, {2, 0, 0}, {0, 0.5F, 0}, 4, 2)}));
        REQUIRE(plant.elements.size() == 1);
        CHECK(glm::length(plant.elements[0].pivot) < 1e-5);
        CHECK(plant.elements[0].axis.y > 0.99);
    }
    SECTION("welded to one strip of ground") {
        std::vector<Geometry> pieces = {sheet({0, 0, 0}, {1, 0, 0}, {0, 0, 0.1F}, 20, 1)};
        for (const float x : {0.1F, 0.5F, 0.8F})
            pieces.push_back(sheet({x, 0, 0}, {0.05F, 0, 0}, {0, 0.4F, 0}, 1, 4));
        const Plant plant = hierarchy_of(loose(pieces));
        REQUIRE(plant.elements.size() == 3);
        for (const Element& blade : plant.elements)
            CHECK((blade.parent == -1 && blade.axis.y > 0.99 && blade.pivot.y == 0));
    }
}

TEST_CASE("too large a plant is refused with advice") {
    Geometry confetti;
    for (std::uint32_t vertex = 0; vertex < 3 * 61442; ++vertex) {
        confetti.positions.emplace_back(vertex % 999, vertex % 2, vertex / 999 * 3 + vertex % 3);
        confetti.indices.push_back(vertex);
    }
    CHECK(fails_with(Fault::input, "the limit is 61441", [&] { hierarchy_of(loose({confetti})); }));
}

TEST_CASE("painted colours replace the mask and the phase, and a tint does not") {
    Scene scene = tree().scene;
    const Plant found = hierarchy_of(scene);
    Plant plant = found;
    Geometry& geometry = scene.meshes[0].geometry;
    std::vector<glm::vec4> colours;
    for (const glm::vec3& position : geometry.positions)
        colours.emplace_back(std::clamp(position.y / 8, 0.0F, 1.0F), position.x > 0 ? 0.75F : 0.25F, 0.5F, 1);

    SECTION("red and green, unasked") {
        geometry.colour_sets = {colours};
        apply_painted(scene, {}, plant);
        for (std::size_t vertex = 7; vertex < colours.size(); ++vertex)
            CHECK((plant.masks[vertex] == colours[vertex].r && plant.phases[vertex] == colours[vertex].g));
        for (const Element& element : plant.elements)
            if (element.parent >= 0)
                CHECK(element.parent_mask == Approx(element.pivot.y / 8).margin(0.003));
        CHECK(geometry.colour_sets.empty());
    }
    SECTION("a named channel, with the roots still planted") {
        geometry.colour_sets = {colours};
        apply_painted(scene, {.mask = Painted::blue}, plant);
        CHECK((plant.masks[0] == 0 && plant.masks[50] == 0.5F));
        CHECK(plant.phases == found.phases);
    }
    SECTION("a tint") {
        geometry.colour_sets = {std::vector(colours.size(), glm::vec4(0.6F, 0.4F, 0.2F, 1))};
        apply_painted(scene, {}, plant);
        CHECK(plant.masks == found.masks);
        CHECK((geometry.colour_sets.size() == 1 && scene.warnings.size() == 1));
    }
    SECTION("none") {
        CHECK(fails_with(Fault::input, "has none", [&] { apply_painted(scene, {.phase = Painted::alpha}, plant); }));
    }
}

} // namespace
} // namespace wingbeat::test
