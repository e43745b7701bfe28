#include "base/hull.h"
#include "tests/support/catch.h"
#include "tests/support/fixture.h"
#include "tests/support/models.h"

using namespace wingbeat;
using namespace wingbeat::test;

namespace {

/// The first `sides` of a box's six, each with vertices of its own.
Geometry box_sides(glm::vec3 low, glm::vec3 size, bool inside_out, int sides = 6) {
    Geometry box{.uv_sets = {{}}};
    for (int side = 0; side < sides; ++side) {
        const glm::mat3 edges(size.x, 0, 0, 0, size.y, 0, 0, 0, size.z);
        glm::vec3 u = edges[(side + 1) % 3], v = edges[(side + 2) % 3];
        if ((side < 3) != inside_out)
            std::swap(u, v);
        const Geometry face = sheet(side < 3 ? low : low + edges[side % 3], u, v, 1, 1);
        for (const std::uint32_t index : face.indices)
            box.indices.push_back(index + static_cast<std::uint32_t>(box.positions.size()));
        const auto append = [](auto& all, const auto& more) { all.insert(all.end(), more.begin(), more.end()); };
        append(box.positions, face.positions);
        append(box.normals, face.normals);
        append(box.tangents, face.tangents);
        append(box.uv_sets[0], face.uv_sets[0]);
    }
    return box;
}

bool counts_as_hull(const Geometry& geometry, bool double_sided = false) {
    return is_inverted_hull({.double_sided = double_sided}, std::array{&geometry});
}

/// A rotor whose red blades each lie in a black hull. All materials are single-sided.
Scene outlined_rotor() {
    Scene scene = rotor(2);
    for (const float left : {0.1875F, -1.015625F})
        add_mesh(scene, 0, box_sides({left, -0.125, -0.015625}, {0.828125, 0.25, 0.03125}, true), {0, 0, 0, 1});
    return scene;
}

} // namespace

TEST_CASE("only a closed, inside-out mesh in a single-sided material is a hull") {
    const glm::vec3 low(3, -2, 1), size(1, 2, 4);
    CHECK(counts_as_hull(box_sides(low, size, true)));
    CHECK(!counts_as_hull(box_sides(low, size, true), true));
    CHECK(!counts_as_hull(box_sides(low, size, false)));
    CHECK(counts_as_hull(box_sides(low, size, true, 5))); // Its smallest side is a hole.
    for (const int sides : {1, 2, 3, 4})
        CHECK(!counts_as_hull(box_sides(low, size, true, sides)));
}

TEST_CASE("a hull shows only as an outline, and the sheet in it shows from both sides") {
    Baked baked(outlined_rotor(), without_blur());
    for (const float side : {1.0F, -1.0F}) {
        const Pixels pixels = render(baked.stage, plain_shot({0, 0, side}, Tier::sharp, 0, 0, 480));
        CHECK(pixel_at(pixels, 0.6F, 0).r > 0.2F);
        CHECK(pixel_at(pixels, 0.6F, 0.112F) == glm::vec4(0, 0, 0, 1));
    }
}

TEST_CASE("the blur takes its colour from the blade inside a hull") {
    Baked plain(rotor(2)), outlined(outlined_rotor());
    for (const Tier tier : {Tier::volume, Tier::cards}) {
        const Shot shot = plain_shot({0, 0, 1}, tier, 0.5, 1);
        const glm::vec4 expected = pixel_at(render(plain.stage, shot), 0.6F, 0);
        const glm::vec4 pixel = pixel_at(render(outlined.stage, shot), 0.6F, 0);
        REQUIRE(expected.r > 0.01F);
        CHECK(pixel.r / pixel.a == Approx(expected.r / expected.a).epsilon(0.1));
    }
}
