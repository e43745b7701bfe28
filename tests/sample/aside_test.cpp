#include "baker/sample/aside.h"
#include "formats/manifest.h"
#include "tests/support/catch.h"
#include "tests/support/failure.h"
#include "tests/support/fixture.h"
#include "tests/support/models.h"

#include <set>
#include <thread>

using namespace wingbeat;
using namespace wingbeat::test;

TEST_CASE("stages side by side give the bake of stages in turn, and report on the caller's thread") {
    BakeOptions options;
    options.blur.bytes = 128 << 10;
    std::set<std::thread::id> threads;
    std::set<std::string, std::less<>> stages;
    gpu::Device helped(validated());
    const Bake together = bake_scene(helped, flyer(), options, [&](std::string_view stage, double) {
                              threads.insert(std::this_thread::get_id());
                              stages.emplace(stage);
                          }).bake;
    REQUIRE((helped.helper && helped.helper->helper));
    CHECK(threads == std::set{std::this_thread::get_id()});
    CHECK(stages.contains("Fitting the blur of " + together.clips[0].name));

    gpu::DeviceOptions timed = validated();
    timed.on_shader_time = [](const char*, double) {};
    gpu::Device alone(timed);
    const Bake in_turn = bake_scene(alone, flyer(), options).bake;
    REQUIRE(!alone.helper);
    CHECK(format_manifest(together) == format_manifest(in_turn));
    const BlurPart &one = together.clips[0].blur.at(0), &other = in_turn.clips[0].blur.at(0);
    CHECK((one.volume.texture.halves == other.volume.texture.halves));
    CHECK((one.cards.texture.halves == other.cards.texture.halves));
}

TEST_CASE("work aside passes on its failure, and stops when its caller fails") {
    gpu::Device device(validated());
    const Scene scene = flyer();
    const Job job{device, scene};
    CHECK(fails_with(Fault::limit, "too much",
                     [&] { Aside(job, helper_for(job), [](const Job&) { fail(Fault::limit, "too much"); }).wait(); }));

    const Job impatient{device, scene, [](std::string_view, double) { fail(Fault::interrupted, "enough"); }};
    const auto endless = [](const Job& aside) {
        for (;; std::this_thread::yield())
            aside.on_progress(0);
    };
    CHECK(fails_with(Fault::interrupted, "enough", [&] { Aside(impatient, helper_for(job), endless).wait(); }));
}
