#include "base/image.h"
#include "tests/support/catch.h"
#include "tests/support/fixture.h"
#include "tests/support/models.h"

using namespace wingbeat;
using namespace wingbeat::test;

namespace {

/// The fraction of a turn for which blades 0.2 m wide cover a point.
double blade_coverage(int blades, double radius) {
    return blades * 2 * std::asin(0.1 / radius) / tau;
}

/// The mean alpha around a circle, in a view whose vertical is foreshortened by `squash`.
double ring_alpha(const Pixels& pixels, float radius, float squash = 1) {
    constexpr int points = 90;
    double sum = 0;
    for (int i = 0; i < points; ++i) {
        const auto angle = static_cast<float>(tau * i / points);
        sum += pixel_at(pixels, radius * std::cos(angle), squash * radius * std::sin(angle)).a;
    }
    return sum / points;
}

} // namespace

TEST_CASE("a spinning blade covers its width over the circumference, from any slant") {
    Baked baked(rotor(3));
    for (const Tier tier : {Tier::reference, Tier::volume})
        for (const float tilt : {0.0F, 1.0F}) {
            const Pixels pixels = render(baked.stage, plain_shot({0, std::sin(tilt), std::cos(tilt)}, tier, 0, 1, 160));
            CAPTURE(tier, tilt);
            for (const float radius : {0.4F, 0.6F, 0.85F})
                CHECK(ring_alpha(pixels, radius, std::cos(tilt)) == Approx(blade_coverage(3, radius)).epsilon(0.02));
            CHECK(ring_alpha(pixels, 1.1F, std::cos(tilt)) < 0.001);
        }
}

TEST_CASE("surfaces that cover a ray at the same instant count once") {
    Baked baked(rotor(2, 1, 3));
    for (const Tier tier : {Tier::volume, Tier::cards}) {
        CAPTURE(tier);
        const Pixels pixels = render(baked.stage, plain_shot({0, 0, 1}, tier, 0, 1));
        for (const float radius : {0.45F, 0.8F})
            CHECK(ring_alpha(pixels, radius) == Approx(blade_coverage(2, radius)).epsilon(0.08));
        // Edge-on, a disc alone would vanish.
        const glm::vec3 edge_on(0, 1, 0.04);
        CHECK(alpha_error(render(baked.stage, plain_shot(edge_on, tier, 0, 1, 256)),
                          render(baked.stage, plain_shot(edge_on, Tier::reference, 0, 1, 256))) < 0.45);
    }

    // For an eighth of a turn, centred on the start, each blade shows only within 22.5 degrees and its own width.
    const Pixels pixels = render(baked.stage, plain_shot({0, 0, 1}, Tier::volume, 0, 0.125));
    CHECK(pixel_at(pixels, 0.8, 0).a == Approx(8 * blade_coverage(1, 0.8)).epsilon(0.1));
    CHECK(pixel_at(pixels, 0, 0.8).a < 0.005);
}

TEST_CASE("a spin that waits and then turns gets a blur too") {
    Scene scene = rotor(1);
    scene.clips.clear();
    add_clip(scene, 1, [](double time) { return std::vector{turned(tau * std::max(4 * time - 3, 0.0), {0, 0, 1})}; });
    Baked baked(scene);
    CHECK(ring_alpha(render(baked.stage, plain_shot({0, 0, 1}, Tier::volume, 0.5, 1)), 0.6F) ==
          Approx(blade_coverage(1, 0.6)).epsilon(0.2));
}

TEST_CASE("an alpha cut takes its share out of the blur, and the blur keeps the paint's colours") {
    Scene scene = rotor(1);
    // The inner half is green. The outer half is red, and cut away along half of its width.
    scene.pictures.push_back(
        {"paint", encode_png({2, 2, {0, 255, 0, 255, 255, 0, 0, 255, 0, 255, 0, 255, 255, 0, 0, 0}})});
    scene.materials[0] = {.alpha_mode = AlphaMode::mask, .base_colour_texture = {.picture = 0, .nearest = true}};
    Baked baked(scene);
    for (const Tier tier : {Tier::volume, Tier::cards}) {
        CAPTURE(tier);
        const Pixels pixels = render(baked.stage, plain_shot({0, 0, 1}, tier, 0, 1));
        CHECK(ring_alpha(pixels, 0.4F) == Approx(blade_coverage(1, 0.4)).epsilon(0.08));
        CHECK(ring_alpha(pixels, 0.8F) == Approx(blade_coverage(1, 0.8) / 2).epsilon(0.1));
        CHECK(pixel_at(pixels, 0, 0.4).g > 5 * pixel_at(pixels, 0, 0.4).r);
        CHECK(pixel_at(pixels, 0, 0.8).r > 5 * pixel_at(pixels, 0, 0.8).g);
    }
}

TEST_CASE("a blur stops at the scene's depth, takes its light, and works in perspective from inside") {
    // A wall across the left half, in front of the blades.
    Scene scene = rotor(3);
    add_mesh(scene, add_node(scene, "wall"), sheet({-1.2, -1.2, 0.3}, {1.2, 0, 0}, {0, 2.4, 0}), {0, 0, 1, 1});
    scene.clips.clear();
    add_clip(scene, 1, [](double time) { return std::vector{turned(tau * time, {0, 0, 1}), glm::dmat4(1)}; });
    Baked baked(scene);
    for (const Tier tier : {Tier::smear, Tier::volume, Tier::cards}) {
        CAPTURE(tier);
        Shot shot = plain_shot({0, 0, -1}, tier, 0, 1);
        const auto red_on_wall = [&] {
            const Pixels pixels = render(baked.stage, shot);
            float red = 0;
            for (int i = -20; i < 20; ++i)
                red += pixel_at(pixels, shot.camera.eye.z > 0 ? -0.5F : 0.5F, 0.025F * static_cast<float>(i)).r;
            return red;
        };
        shot.to_sun = {0, 0, 1};
        const float unlit = red_on_wall();
        shot.to_sun = {0, 0, -1};
        CHECK(unlit > 0);
        CHECK(red_on_wall() > 2 * unlit);
        shot.camera.eye *= -1;
        CHECK(red_on_wall() == 0);
    }

    Baked wings(flyer());
    Shot inside{.shutter = 1, .tier = Tier::volume, .camera = {{0, 0.3, 0.1}, {0.6, 0, 0.1}}, .size = 48, .samples = 1};
    const Pixels marched = render(wings.stage, inside);
    inside.tier = Tier::reference;
    CHECK(alpha_error(marched, render(wings.stage, inside)) < 0.15);
}
