#include "baker/gpu/compute.h"
#include "baker/preview/flipbook.h"
#include "play_flipbook.comp.h"
#include "tests/support/catch.h"
#include "tests/support/failure.h"
#include "tests/support/fixture.h"
#include "tests/support/models.h"

using namespace wingbeat;
using namespace wingbeat::test;

TEST_CASE("the flipbook's shader shows what a camera at that place and time does") {
    Baked baked(flyer({.hind_wings = true}), without_blur());
    Shot shot{.size = 40, .samples = 2};
    const Flipbook book = render_flipbook(baked.stage, shot, {.views = 6, .rings = 3, .frames = 5}, [](double) {});
    const gpu::Texture atlas =
        gpu::upload_texture(baked.device, {book.atlas.width, book.atlas.height, gpu::Format::srgb},
                            std::as_bytes(std::span(book.atlas.rgba)));
    for (const glm::dvec3 place : {glm::dvec3(1, 60, 0.2), glm::dvec3(5, -60, 1.8), glm::dvec3(2, 0, 0)}) {
        const double around = tau * place.x / 6, up = tau * place.y / 360;
        const glm::vec3 to_eye(std::cos(up) * std::sin(around), std::sin(up), std::cos(up) * std::cos(around));
        const struct {
            int views, rings, frames, loop, columns, rows;
            float duration, padding;
            glm::vec3 to_eye;
            float time;
            int size;
        } parameters{book.views, book.rings,    book.frames, book.loop, book.columns,
                     book.rows,  book.duration, 0,           to_eye,    static_cast<float>(place.z),
                     shot.size};
        const gpu::Buffer played = gpu::create_buffer(baked.device, sizeof(glm::vec4) * 40 * 40);
        gpu::dispatch(baked.device, {shaders::play_flipbook_comp}, {40 * 40}, parameters, {atlas, played});

        shot.time = place.z;
        shot.camera = {book.centre + 10.0F * to_eye, book.centre, book.size};
        CHECK(alpha_error(gpu::download<glm::vec4>(baked.device, played), render(baked.stage, shot)) < 0.02);
    }
    CHECK(fails_with(Fault::usage, "Lower --size",
                     [&] { render_flipbook(baked.stage, {.size = 1024}, {}, [](double) {}); }));
}
