#include "baker/preview/develop.h"
#include "baker/preview/flipbook.h"
#include "tests/ribbon/winged.h"
#include "tests/support/catch.h"
#include "tests/support/failure.h"
#include "tests/support/models.h"
#include "tests/support/scratch_folder.h"

#include <glm/gtc/color_space.hpp>

namespace wingbeat::test {
namespace {

Shot from_the_front(double time) {
    return plain_shot({0, 0, 1}, Tier::sharp, time, 0, 192);
}

/// sum |a - b| / sum b, of the red light.
double difference(const Pixels& a, const Pixels& b) {
    double apart = 0, light = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
        apart += std::abs(a[i].r - b[i].r);
        light += b[i].r;
    }
    return apart / light;
}

std::filesystem::path saved(const ScratchFolder& folder, const std::string& name, const Image& image) {
    write_file(folder.path / name, encode_png(image));
    return folder.path / name;
}

} // namespace

TEST_CASE("the textures pan from root to tip, and cross the loop with no seam") {
    RibbonOptions options = plain_strand();
    options.guides[0].width = 0.6;
    options.pan = 0.4; // Not a whole number of tiles in the 4 s clip, until it is rounded.
    Winged winged(options);
    const auto picture = [&](double time) { return render(winged.stage, from_the_front(time)); };
    const double usual = difference(picture(1.99), picture(2.01));
    CHECK(usual > 0.02);
    CHECK(difference(picture(3.99), picture(0.01)) < 1.3 * usual);

    // In a tenth of a second the wave goes 0.05 tiles, which is 2 to 4 pixels.
    const Pixels earlier = picture(1);
    Pixels outward = picture(1.1), inward = outward;
    std::rotate(outward.begin(), outward.begin() + 3, outward.end());
    std::rotate(inward.rbegin(), inward.rbegin() + 3, inward.rend());
    CHECK(difference(outward, earlier) < difference(inward, earlier) / 2);
}

TEST_CASE("a strip is pinched at its root, thins toward its tip, and fades before it ends") {
    RibbonOptions options = plain_strand();
    options.guides[0].width = 0.5;
    Winged winged(options);
    const auto width_at = [&](float along) {
        const glm::vec3 middle = winged.geometry().positions[winged.middles_at(along).at(0)];
        float width = 0;
        for (std::size_t vertex = 0; vertex < winged.geometry().positions.size(); ++vertex)
            if (winged.geometry().uv_sets[1][vertex].x == along)
                width = std::max(width, 2 * glm::distance(winged.geometry().positions[vertex], middle));
        return width;
    };
    CHECK(width_at(0) < 0.02);
    CHECK(width_at(0.375F) == Approx(0.5).epsilon(0.06));
    CHECK(width_at(1) < 0.25);

    const Pixels pixels = render(winged.stage, from_the_front(0));
    CHECK(pixel_at(pixels, 0.4F, 0).r > 0.05);
    for (float up = -0.2F; up < 0.2F; up += 0.01F)
        CHECK(pixel_at(pixels, 0.99F, up).r < 0.01);
}

TEST_CASE("left differs from right, and a fill plane thickens the base") {
    RibbonOptions options{.guides = {{.points = {{0, 0, 0}, {1, 0, 0}}, .width = 0.4}}};
    Winged filled(options);
    const Pixels pixels = render(filled.stage, from_the_front(0));
    Pixels mirrored = pixels;
    for (auto row = mirrored.begin(); row != mirrored.end(); row += 192)
        std::reverse(row, row + 192);
    CHECK(difference(mirrored, pixels) > 0.2);

    options.guides[0].fill = 0;
    Winged bare(options);
    const Pixels without = render(bare.stage, from_the_front(0));
    CHECK(pixel_at(pixels, 0.25F, 0).r > pixel_at(without, 0.25F, 0).r + 0.05);
    CHECK(pixel_at(pixels, 0.8F, 0).r == Approx(pixel_at(without, 0.8F, 0).r).margin(0.03));
}

TEST_CASE("replaced textures multiply, and strips add") {
    const ScratchFolder folder;
    RibbonOptions options = plain_strand();
    options.guides.push_back(options.guides[0]);
    options.colour = {1, 0.5, 0};
    options.brightness = 3;
    options.bloom = 0.5;
    // 188 is half the light in sRGB, and 51 is a fifth of the alpha.
    options.textures = {saved(folder, "wave.png", {1, 1, {255, 255, 255, 255}}),
                        saved(folder, "pattern.png", {1, 1, {188, 188, 188, 255}}),
                        saved(folder, "fade.png", {1, 1, {255, 255, 255, 51}}),
                        saved(folder, "bloom.png", {1, 1, {0, 0, 255, 255}})};
    Winged winged(options);
    const glm::vec4 pixel = pixel_at(render(winged.stage, from_the_front(0)), 0.4F, 0);
    CHECK(glm::distance(pixel, 2 * 0.2F * glm::vec4(3 * 0.5, 3 * 0.5 * 0.5, 0.5, 0)) < 0.01);
    REQUIRE(winged.warnings.size() == 1);
    CHECK(winged.warnings[0].find("end in a cut") != std::string::npos);
}

TEST_CASE("a texture that does not tile is warned of, and one that cannot be read is refused") {
    const ScratchFolder folder;
    Image ramp{64, 1};
    for (int x = 0; x < 64; ++x)
        ramp.rgba.insert(ramp.rgba.end(), 4, static_cast<std::uint8_t>(4 * x));
    RibbonOptions options = plain_strand();
    options.textures[0] = saved(folder, "ramp.png", ramp);
    Winged winged(options);
    REQUIRE(winged.warnings.size() == 1);
    CHECK(winged.warnings[0].find("does not tile") != std::string::npos);
    write_file(options.textures[0], as_bytes("not a picture"));
    CHECK(fails_with(Fault::input, "Save it as a PNG", [&] { bake_ribbons(winged.device, {}, options, {}); }));
}

TEST_CASE("overdraw counts the layers of ribbon") {
    RibbonOptions options = plain_strand();
    options.guides[0].width = 0.02;
    const Overdraw one = Winged(options).bake.ribbons->overdraw;
    options.guides.resize(4, options.guides[0]);
    const Overdraw four = Winged(options).bake.ribbons->overdraw;
    CHECK(one.mean == Approx(1).margin(0.1));
    CHECK(four.mean == Approx(3.6).margin(0.6)); // Each has its own twist, so their edges differ.
    CHECK(four.peak >= four.mean);
}

TEST_CASE("a body hides the ribbons behind it, and they move with the instance's velocity") {
    Scene wall;
    add_mesh(wall, add_node(wall, "Wall"), sheet({0, -1, 0.3}, {0.5, 0, 0}, {0, 2, 0}), {0, 0, 0, 1});
    wall.rest.nodes = {glm::dmat4(1)};
    Winged winged(plain_strand(), wall);
    Shot shot = from_the_front(0);
    const Pixels still = render(winged.stage, shot);
    CHECK(pixel_at(still, 0.4F, 0) == glm::vec4(0, 0, 0, 1));
    CHECK(pixel_at(still, 0.7F, 0).r > 0.01);
    shot.velocity = {0, 1000, 0};
    const Pixels rising = render(winged.stage, shot);
    CHECK(pixel_at(rising, 0.7F, 0).r == 0);
    CHECK(pixel_at(rising, 0.7F, -0.3F * 0.7F * 0.7F).r > 0.01);
}

TEST_CASE("with no background, and in a flipbook, alpha carries the light") {
    Winged winged({.guides = {{.points = {{0, 0, 0}, {1, 0.5, 0}}, .width = 0.4}}});
    const Shot shot = from_the_front(0);
    const Pixels pixels = render(winged.stage, shot);
    const Image clear = develop(with_glow_as_alpha(pixels), shot, std::nullopt);
    float worst = 0;
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        const std::uint8_t* texel = &clear.rgba[4 * i];
        const glm::vec4 stored = glm::convertSRGBToLinear(glm::vec4(texel[0], texel[1], texel[2], texel[3]) / 255.0F);
        worst = std::max(worst, glm::distance(glm::vec3(stored) * stored.a, glm::min(glm::vec3(pixels[i]), 1.0F)));
    }
    CHECK(worst < 0.01);
    CHECK(clear.rgba[3] == 0);

    const Flipbook book =
        render_flipbook(winged.stage, {.size = 48, .samples = 2}, {.views = 1, .rings = 1, .frames = 1}, [](double) {});
    std::size_t seen = 0;
    for (std::size_t alpha = 3; alpha < book.atlas.rgba.size(); alpha += 4)
        seen += book.atlas.rgba[alpha] > 32 ? 1 : 0;
    CHECK(seen > 48 * 48 / 30);
    CHECK(seen < 48 * 48 / 2);
}

} // namespace wingbeat::test
