#include "baker/bake/verify.h"
#include "tests/support/catch.h"
#include "tests/support/failure.h"
#include "tests/vat/stray.h"

#include <glm/gtc/quaternion.hpp>

using namespace wingbeat;
using namespace wingbeat::test;

TEST_CASE("a tighter limit on normals costs frames, and is kept") {
    Scene scene;
    add_mesh(scene, add_node(scene, "speck"), sheet({0, 0, 0}, {0.01, 0, 0}, {0, 0.01, 0}));
    add_clip(scene, 1, [](double time) { return std::vector{turned(std::sin(tau * time), {1, 0, 0})}; });
    BakeOptions options = plain(Mode::dense, 0.01);
    const Baked loose(scene, options);
    options.each_clip.accuracy.max_normal_error = 0.5;
    Baked tight(scene, options);
    CHECK(tight.bake.clips[0].frames > 2 * loose.bake.clips[0].frames);
    CHECK(stray_from(scene, tight).degrees <= 0.5);
}

TEST_CASE("each clip has its own frame rate, and may have its own limit") {
    Scene scene = snake({.rings = 10});
    scene.clips.push_back(scene.clips[0]);
    scene.clips[1].name = "far away";
    BakeOptions options = plain(Mode::automatic, 0.001);
    options.overrides = {{"far away", plain(Mode::automatic, 0.02).each_clip}};
    Baked baked(scene, options);
    CHECK(baked.bake.clips[0].frames > 2 * baked.bake.clips[1].frames);
    CHECK(stray_from(scene, baked, 0).metres <= 0.001);
    CHECK(stray_from(scene, baked, 1).metres <= 0.02);
}

TEST_CASE("a missed budget names the flag that cures it") {
    gpu::Device device(validated());
    const Scene scene = snake({.rings = 10});
    const auto misses = [&](const char* cure, const BakeOptions& options) {
        return fails_with(Fault::limit, cure, [&] { bake_scene(device, scene, options); });
    };
    const ClipOptions sharp{.blur = false};
    CHECK(misses("--flow off", {.each_clip = sharp, .max_bytes = 16000}));
    CHECK(texture_bytes(bake_scene(device, scene, {.each_clip = sharp, .max_bytes = 16000, .flow = false}).bake) <=
          16000);
    CHECK(misses("raise --max-error", {.each_clip = sharp, .max_bytes = 100}));
    CHECK(misses("--max-fetches is 3", {.each_clip = sharp, .max_fetches = 3}));
    CHECK(misses("--max-texture-size", {.each_clip = sharp, .mode = Mode::dense, .largest_texture = 16}));
    CHECK(fails_with(Fault::limit, "--blur off", [&] { bake_scene(device, rotor(2), {.largest_texture = 32}); }));
}

TEST_CASE("a socket follows its bone, however far that travels") {
    Scene scene = flyer({.beats = 3, .travel = 100});
    BakeOptions options = plain(Mode::automatic, 0.0005);
    options.sockets = {"left 0"};
    Baked baked(scene, options);
    const BakedClip& clip = baked.bake.clips[0];
    for (const double time : {0.0, 0.013, 0.41, 0.777, 1.0}) {
        const auto [position, turn] = play_socket(baked.stage, clip, clip.sockets.at(0), time);
        const glm::vec3 rider =
            glm::vec3(position) + glm::quat(turn.w, turn.x, turn.y, turn.z) * glm::vec3(0.3, 0.1, 0);
        CHECK(glm::distance(rider, glm::vec3(scene.clips[0].pose_at(time).nodes[1] * glm::dvec4(0.3, 0.1, 0, 1))) <
              0.0005);
    }
    options.sockets = {"tail"};
    CHECK(fails_with(Fault::usage, "body, left 0, right 0", [&] { bake_scene(baked.device, scene, options); }));
}

TEST_CASE("verify passes a true bake, and finds where and when a model has changed") {
    Scene scene = flyer();
    BakeOptions options = plain(Mode::automatic);
    options.scale = 2;
    options.excluded = {"body"};
    Baked baked(scene, options);
    const auto verify = [&] { return verify_bake(baked.device, baked.bake, scene, ignore_progress).at(0); };
    const ClipVerdict same = verify();
    CHECK(same.passes);
    CHECK(same.worst == Approx(baked.bake.clips[0].error.worst).epsilon(0.01));
    CHECK(same.percentile_99 > 0.3 * same.worst);

    scene.clips[0].pose_at = [before = scene.clips[0].pose_at](double time) {
        Pose pose = before(time);
        pose.nodes[2] = moved({0, 0, 0.05 * std::exp(-100 * (time - 0.6) * (time - 0.6))}) * pose.nodes[2];
        return pose;
    };
    const ClipVerdict changed = verify();
    CHECK(!changed.passes);
    CHECK(changed.worst == Approx(0.1).margin(0.002));
    CHECK(changed.time == Approx(0.6).margin(0.02));
    CHECK(baked.bake.meshes[changed.mesh].name == "right 0 mesh");
    const Bake painted = paint_errors(baked.bake, changed, 0.01F);
    CHECK(painted.meshes[0].geometry.colour_sets[0][0].r < 0.1);
    CHECK(painted.meshes[1].geometry.colour_sets[0][0].r > 0.8);

    scene.meshes.pop_back();
    CHECK(fails_with(Fault::input, "is not this model's", verify));
}

TEST_CASE("the error proved from bones played once is that of the whole shader on every vertex") {
    const Slither slither = GENERATE(Slither{.influences = 1}, Slither{.influences = 3, .squash = 0.1},
                                     Slither{.influences = 4}, Slither{.bones = 9, .influences = 6});
    const auto [speed, fetches] = GENERATE(table<double, int>({{0, 64}, {300, 64}, {0, 10}}));
    CAPTURE(slither.influences, speed, fetches);
    Scene scene = snake(slither);
    scene.clips[0].pose_at = [in_place = scene.clips[0].pose_at, way = glm::dvec3(0, 0, speed)](double time) {
        Pose pose = in_place(time);
        for (glm::dmat4& node : pose.nodes)
            node = moved(way * time) * node;
        return pose;
    };
    BakeOptions options = plain(Mode::bone);
    options.max_fetches = fetches;
    options.each_clip.accuracy.max_error = {fetches < 64 ? 0.2 : 0.001};
    options.each_clip.accuracy.max_normal_error = 90;
    Baked baked(scene, options);
    const float proved = baked.bake.clips[0].error.worst;
    CHECK(verify_bake(baked.device, baked.bake, scene, ignore_progress).at(0).worst ==
          Approx(proved).epsilon(0.001).margin(1e-6 + 2e-7 * speed));
}

TEST_CASE("a part that turns inside out, or shrinks to nothing, keeps its handedness and its place") {
    Scene scene;
    add_mesh(scene, add_node(scene, "sheet"), sheet({0.2, 0, 0}, {1, 0, 0.3}, {0, 1, 0}));
    const double last = GENERATE(-1.0, 0.0);
    add_clip(scene, 1, [=](double time) {
        const double size = std::lerp(1.0, last, std::min(1.5 * time, 1.0));
        return std::vector{glm::dmat4(glm::dmat3(size, 0, 0, 0, last < 0 ? 1 : size, 0, 0, 0, last < 0 ? 1 : size))};
    }).key_times = {0, 2.0 / 3, 1};
    Baked baked(scene, plain(GENERATE(Mode::dense, Mode::automatic)));
    const PlayedVertex vertex = play_vertices(baked.stage, baked.bake.clips[0], 0.9).front();
    CHECK(vertex.position.x == Approx(0.2 * last).margin(0.002));
    CHECK(glm::length(vertex.normal) == Approx(1));
    CHECK(vertex.tangent.w == (last < 0 ? 1 : -1));
}

TEST_CASE("one triangle in a clip of no length bakes in every mode") {
    Scene scene;
    Geometry triangle = sheet({0, 0, 0}, {1, 0, 0}, {0, 1, 0}, 1, 1);
    triangle.indices.resize(3);
    add_mesh(scene, add_node(scene, "triangle"), triangle);
    add_clip(scene, 1, [](double) { return std::vector{glm::dmat4(1)}; });
    add_clip(scene, 0, [](double) { return std::vector{moved({1, 2, 3}) * turned(1, {1, 1, 0})}; }).key_times = {0};
    BakeOptions options = plain(GENERATE(Mode::dense, Mode::vertex, Mode::bone));
    options.flow = true;
    options.sockets = {"triangle"};
    Baked baked(scene, options);
    for (const std::size_t clip : {0, 1}) {
        const Stray stray = stray_from(scene, baked, clip);
        CHECK(stray.metres < 0.0002);
        CHECK(stray.degrees < 1);
    }
}
