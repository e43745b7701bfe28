#include "formats/bake_folder.h"
#include "tests/support/catch.h"
#include "tests/support/fixture.h"
#include "tests/support/models.h"
#include "tests/support/scratch_folder.h"

#include <fmt/format.h>

using namespace wingbeat;
using namespace wingbeat::test;

TEST_CASE("the example renderer, in GLSL 330, covers what the preview does") {
    Baked baked(flyer({.bob = 0.1}), {.blur = {.card_columns = 12}, .flow = false});
    const ScratchFolder scratch;
    write_bake(scratch.path, baked.bake);
    const auto drawn = [&](double time, double shutter) {
        const std::filesystem::path file = scratch.path / "picture.pam";
        REQUIRE(std::system(fmt::format(R"("{}" "{}" {} {} "{}")", RENDERER, to_utf8(scratch.path), time, shutter,
                                        to_utf8(file))
                                .c_str()) == 0);
        const Bytes bytes = read_file(file);
        Pixels pixels(std::size_t{512} * 512);
        for (std::size_t i = 0; i < pixels.size(); ++i)
            pixels[i].a = static_cast<float>(bytes.at(bytes.size() - 4 * (pixels.size() - i) + 3)) / 255;
        return pixels;
    };
    const auto previewed = [&](Tier tier, double time, double shutter) {
        const Box& bounds = baked.bake.clips[0].bounds;
        Shot shot = plain_shot({0, 0, 1}, tier, time, shutter, 512);
        shot.camera = {bounds.centre() + glm::vec3(0, 0, 10), bounds.centre(), 1.1F * bounds.size().x};
        Pixels pixels = render(baked.stage, shot);
        for (glm::vec4& pixel : pixels)
            pixel.a = std::round(255 * pixel.a) / 255;
        return pixels;
    };
    CHECK(alpha_error(drawn(0.1, 0), previewed(Tier::sharp, 0.1, 0)) < 0.01);
    CHECK(alpha_error(drawn(0.2, 0), previewed(Tier::sharp, 0.1, 0)) > 0.5);
    CHECK(alpha_error(drawn(0.1, 1), previewed(Tier::cards, 0.1, 1)) < 0.04);
}
