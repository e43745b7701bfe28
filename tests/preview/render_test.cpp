#include "baker/preview/develop.h"
#include "baker/preview/top_speed.h"
#include "base/image.h"
#include "tests/support/catch.h"
#include "tests/support/fixture.h"
#include "tests/support/models.h"

using namespace wingbeat;
using namespace wingbeat::test;

namespace {

constexpr glm::vec3 front(0, 0, 1);

int add_picture(Scene& scene, const Image& image) {
    scene.pictures.push_back({"picture", encode_png(image)});
    return static_cast<int>(scene.pictures.size()) - 1;
}

} // namespace

TEST_CASE("a sharp picture has +Y up and both sides of a sheet, and is anti-aliased on request") {
    Baked baked(rotor(1), without_blur());
    const Pixels pixels = render(baked.stage, plain_shot(front, Tier::sharp, 0.125, 0));
    CHECK(pixel_at(pixels, 0.5, 0.5).a == 1);
    CHECK(pixel_at(pixels, 0.5, 0.5).r > 0.3F);
    CHECK(pixel_at(pixels, 0.5, 0.5).g == 0);
    CHECK(pixel_at(pixels, 0.5, -0.5).a == 0);
    CHECK(pixel_at(render(baked.stage, plain_shot(-front, Tier::sharp, 0.125, 0)), -0.5, 0.5).a == 1);

    Shot smooth = plain_shot(front, Tier::sharp, 0.1, 0);
    smooth.samples = 16;
    double area = 0;
    int partial = 0;
    for (const glm::vec4& pixel : render(baked.stage, smooth)) {
        area += pixel.a * std::pow(2.4 / 96, 2);
        partial += pixel.a > 0.1F && pixel.a < 0.9F;
    }
    CHECK(area == Approx(0.8 * 0.2).epsilon(0.01));
    CHECK(partial > 40);
}

TEST_CASE("an alpha cut and a normal map follow the blade round") {
    Scene scene = rotor(1);
    Material& material = scene.materials[0];
    material.alpha_mode = AlphaMode::mask;
    material.base_colour_texture = {.picture = add_picture(scene, {2, 1, {255, 255, 255, 0, 255, 255, 255, 255}}),
                                    .nearest = true};
    material.normal_texture.picture =
        add_picture(scene, {1, 1, {218, 128, 218, 255}}); // 45 degrees toward the tangent.
    Baked baked(scene, without_blur());
    Shot shot = plain_shot(front, Tier::sharp, 0.25, 0);
    shot.show = Show::normal;
    const Pixels pixels = render(baked.stage, shot);
    CHECK(pixel_at(pixels, 0, 0.4).a == 0);
    CHECK(glm::distance(2.0F * glm::vec3(pixel_at(pixels, 0, 0.8)) - 1.0F, glm::normalize(glm::vec3(0, 1, 1))) < 0.02F);
}

TEST_CASE("velocity and flow are drawn to scale, and the flow carries its dots along") {
    Baked baked(rotor(1), without_blur());
    Shot shot = plain_shot(front, Tier::sharp, 0, 0, 192);
    const auto shown = [&](Show show, float radius) {
        shot.show = show;
        return (2.0F * pixel_at(render(baked.stage, shot), radius, 0.003F) - 1.0F) * top_speed(baked.bake, shot);
    };
    CHECK(shown(Show::velocity, 0.806F).y == Approx(tau * 0.806).epsilon(0.02));
    CHECK(shown(Show::flow, 0.406F).y == Approx(tau * 0.406 / 0.2).epsilon(0.02));

    // The dots cross 4 of their 24 spaces in V each second where the flow is fastest, and the blade is 0.2 m wide.
    const auto dot_centre = [&](double time) {
        const glm::mat4 turn(turned(tau * time, {0, 0, 1}));
        shot.time = time;
        shot.size = 64;
        shot.camera = {glm::vec3(turn * glm::vec4(0.95, 0.2 / 48, 1, 1)),
                       glm::vec3(turn * glm::vec4(0.95, 0.2 / 48, 0, 1)), 0.2F / 24};
        const Pixels pixels = render(baked.stage, shot);
        double sum = 0, moment = 0;
        for (int column = 0; column < 64; ++column) {
            sum += pixels[32 * 64 + column].b - 0.5;
            moment += (pixels[32 * 64 + column].b - 0.5) * (column + 0.5) / 64;
        }
        return moment / sum;
    };
    CHECK(dot_centre(0.25) == Approx(0.5).margin(0.03));
    CHECK(dot_centre(0.26) < dot_centre(0.25) - 0.015); // A quarter turn on, V points left.
}

TEST_CASE("developing keeps coverage in alpha, or lays it over a background") {
    const Shot shot{.size = 1};
    CHECK(develop({{0.25, 0, 0, 0.25}}, shot, {}).rgba == Bytes{255, 0, 0, 64});
    CHECK(develop({{0.5, 0, 0, 0.5}}, shot, glm::vec3(0, 0, 1)).rgba == Bytes{188, 0, 188, 255});
}

TEST_CASE("showing parts paints each in its own colour on the sharp mesh, however faint it is") {
    Scene scene = rotor(3);
    scene.materials[1].alpha_mode = AlphaMode::blend;
    scene.materials[1].base_colour.a = 0.1F;
    Baked baked(scene, without_blur());
    // Showing parts needs no more of them than their meshes.
    baked.bake.clips[0].blur = {{.period = 1, .meshes = {1}}, {.period = 1, .meshes = {2}}};
    Shot shot = plain_shot(front, Tier::volume, 0, 0.5);
    shot.show = Show::parts;
    const Pixels pixels = render(baked.stage, shot);
    CHECK(glm::distance(pixel_at(pixels, 0.6, 0), glm::vec4(0.72, 0.72, 0.72, 1)) < 0.01F);
    CHECK(glm::distance(pixel_at(pixels, -0.3, 0.52), glm::vec4(0.9, 0.62, 0, 1)) < 0.01F);
    CHECK(glm::distance(pixel_at(pixels, -0.3, -0.52), glm::vec4(0, 0.45, 0.7, 1)) < 0.01F);
    CHECK(pixel_at(pixels, -0.6, 0).a == 0);
}
