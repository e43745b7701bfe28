#include "base/image.h"
#include "tests/support/catch.h"
#include "tests/support/fixture.h"
#include "tests/support/models.h"

using namespace wingbeat;
using namespace wingbeat::test;

namespace {

void make_see_through(Material& material, float alpha) {
    material.alpha_mode = AlphaMode::blend;
    material.base_colour.a = alpha;
}

/// The mean colour on a circle about the middle of a plain shot, between two shares of a turn from its right.
glm::vec4 arc_mean(const Pixels& pixels, float radius, double from = 0, double to = 1) {
    constexpr int points = 120;
    glm::vec4 sum(0);
    for (int i = 0; i < points; ++i) {
        const auto angle = static_cast<float>(tau * std::lerp(from, to, (i + 0.5) / points));
        sum += pixel_at(pixels, radius * std::cos(angle), radius * std::sin(angle));
    }
    return sum / float{points};
}

} // namespace

TEST_CASE("see-through blades blur with their own opacity, and a second layer stops its share of the rest") {
    const auto [alpha, layers] = GENERATE(std::pair(0.1F, 1), std::pair(0.4F, 2));
    Scene scene = rotor(3, 1, layers);
    for (Material& material : scene.materials)
        make_see_through(material, alpha);
    Baked baked(scene);
    const double opacity = 1 - std::pow(1 - alpha, layers);
    CHECK(pixel_at(render(baked.stage, plain_shot({0, 0, 1}, Tier::sharp, 0, 0)), 0.6, 0).a ==
          Approx(opacity).epsilon(0.005));
    for (const Tier tier : {Tier::reference, Tier::smear, Tier::volume, Tier::cards}) {
        const Pixels pixels = render(baked.stage, plain_shot({0, 0, 1}, tier, 0, 1, 160));
        for (const float radius : {0.45F, 0.8F}) {
            CAPTURE(alpha, layers, tier, radius);
            const double covered = 3 * 2 * std::asin(0.1 / radius) / tau;
            CHECK(arc_mean(pixels, radius).a == Approx(covered * opacity).epsilon(tier == Tier::cards ? 0.08 : 0.04));
        }
    }
}

TEST_CASE("blades that transmit light are see-through, by the factor and the texture") {
    Scene scene = rotor(3);
    const bool textured = GENERATE(false, true);
    scene.pictures.push_back({"two fifths", encode_png({1, 1, {102, 0, 0, 255}})});
    for (Material& material : scene.materials) {
        MaterialExtension& transmission = material.extensions["KHR_materials_transmission"];
        transmission.factors["transmissionFactor"] = {1};
        if (textured)
            transmission.textures["transmissionTexture"].picture = 0;
    }
    Baked baked(scene);
    const double opacity = textured ? 0.7 : 0.25; // Full transmission lets three quarters through.
    CHECK(pixel_at(render(baked.stage, plain_shot({0, 0, 1}, Tier::sharp, 0, 0)), 0.6, 0).a ==
          Approx(opacity).epsilon(0.01));
    const Pixels blurred = render(baked.stage, plain_shot({0, 0, 1}, Tier::volume, 0, 1, 160));
    CHECK(arc_mean(blurred, 0.8F).a == Approx(3 * 2 * std::asin(0.1 / 0.8) / tau * opacity).epsilon(0.04));
}

TEST_CASE("from the side, one faint wing shows through the other") {
    Scene scene = flyer();
    make_see_through(scene.materials[1], 0.25F);
    make_see_through(scene.materials[2], 0.25F);
    Baked baked(scene);
    for (const glm::vec3 view : {glm::vec3(1, 0.05, 0), glm::vec3(0.2, 1, 0.3)}) {
        Shot shot = plain_shot(view, Tier::reference, 0, 1, 64);
        shot.only_part = 0;
        const Pixels truth = render(baked.stage, shot);
        shot.tier = Tier::volume;
        CHECK(alpha_error(render(baked.stage, shot), truth) < 0.12);
        shot.tier = Tier::cards;
        CHECK(alpha_error(render(baked.stage, shot), truth) < 0.27);
    }
}

TEST_CASE("a pane dims what is behind it, sharp or blurred, and nothing in front of it") {
    // Over the left half, a blue pane in front of the red blades; and over the top half, a green one behind them.
    Scene scene = rotor(3);
    add_mesh(scene, add_node(scene, "near"), sheet({-1.2, -1.2, 0.3}, {1.2, 0, 0}, {0, 2.4, 0}), {0, 0, 1, 1});
    add_mesh(scene, add_node(scene, "far"), sheet({-1.2, 0, -0.3}, {2.4, 0, 0}, {0, 1.2, 0}), {0, 1, 0, 1});
    make_see_through(scene.materials[3], 0.75F);
    make_see_through(scene.materials[4], 0.5F);
    scene.clips.clear();
    add_clip(scene, 1, [](double time) {
        return std::vector{turned(tau * time, {0, 0, 1}), glm::dmat4(1), glm::dmat4(1)};
    });
    Baked baked(scene);

    // The nearer pane is blended last, though it comes first in the model.
    const Pixels sharp = render(baked.stage, plain_shot({0, 0, 1}, Tier::sharp, 0, 0));
    const glm::vec4 blue = pixel_at(sharp, -1.1, -0.5), green = pixel_at(sharp, 1.1, 0.5);
    CHECK(glm::distance(pixel_at(sharp, -1.1, 0.5), blue + 0.25F * green) < 0.003F);

    for (const Tier tier : {Tier::reference, Tier::smear, Tier::volume, Tier::cards}) {
        CAPTURE(tier);
        const Pixels pixels = render(baked.stage, plain_shot({0, 0, 1}, tier, 0, 1, 160));
        const glm::vec4 over_green = arc_mean(pixels, 0.6F, 0.01, 0.24),
                        under_blue = arc_mean(pixels, 0.6F, 0.51, 0.74), bare = arc_mean(pixels, 0.6F, 0.76, 0.99);
        CHECK(over_green.r == Approx(bare.r).epsilon(0.1));
        CHECK(over_green.g == Approx(green.g * (1 - bare.a)).epsilon(0.03));
        CHECK(under_blue.r == Approx(0.25 * bare.r).epsilon(0.1));
        CHECK(under_blue.b == Approx(blue.b).epsilon(0.01));
    }
}
