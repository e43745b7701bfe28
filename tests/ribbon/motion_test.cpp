#include "baker/preview/playback.h"
#include "baker/ribbon/dice.h"
#include "tests/ribbon/winged.h"
#include "tests/support/catch.h"
#include "tests/support/failure.h"
#include "tests/support/models.h"

#include <complex>

namespace wingbeat::test {
namespace {

/// A small sheet whose first vertex is at the origin, on one node that goes where `place` says.
Scene carrier(double duration, const std::function<glm::dmat4(double)>& place) {
    Scene scene;
    add_mesh(scene, add_node(scene, "Back"), sheet({0, 0, 0}, {0, -0.2, 0}, {0, 0, 0.2}, 1, 1));
    add_clip(scene, duration, [=](double time) { return std::vector{place(time)}; });
    return scene;
}

/// Two arms of three bones, 0.4 m apart along X, of which only the left is raised, by 0.5 rad at half a second.
Scene arms(const std::string& right = "R") {
    Scene scene;
    add_mesh(scene, add_node(scene, "Back"), sheet({0, 0, 0}, {0, -0.2, 0}, {0, 0, 0.2}, 1, 1));
    for (const std::string& side : {std::string("L"), right})
        for (int parent = 0; const char* bone : {"Arm.", "Elbow.", "Hand."})
            parent = static_cast<int>(add_node(scene, bone + side, parent));
    add_clip(scene, 1, [](double time) {
        const glm::dmat4 left = moved({0.4, 0, 0}), other = moved({-0.4, 0, 0});
        return std::vector{
            glm::dmat4(1), left * turned(0.25 - 0.25 * std::cos(tau * time), {0, 0, 1}), left, left, other, other,
            other};
    });
    return scene;
}

float farthest_apart(const std::vector<glm::vec3>& a, const std::vector<glm::vec3>& b) {
    float farthest = 0;
    for (std::size_t i = 0; i < a.size(); ++i)
        farthest = std::max(farthest, glm::distance(a[i], b[i]));
    return farthest;
}

bool holds(const Box& box, const std::vector<glm::vec3>& points) {
    return std::ranges::all_of(points, [&](glm::vec3 point) { return glm::clamp(point, box.min, box.max) == point; });
}

/// The most that any vertex's velocity changes from the `step` before a time to the one after, around the loop.
float jolt_at(Winged& winged, double time, double step) {
    const auto arriving = winged.play(time == 0 ? winged.bake.clips[0].duration : time), now = winged.play(time);
    const auto before = winged.play((time == 0 ? winged.bake.clips[0].duration : time) - step),
               after = winged.play(time + step);
    float jolt = 0;
    for (std::size_t i = 0; i < now.size(); ++i)
        jolt = std::max(jolt, glm::distance(after[i] - now[i], arriving[i] - before[i]));
    return jolt / static_cast<float>(step);
}

glm::dvec3 random_point(Dice& dice, double reach) {
    return {dice.between(-reach, reach), dice.between(-reach, reach), dice.between(-reach, reach)};
}

} // namespace

TEST_CASE("a tip follows a swaying root as a chain of damped springs does") {
    // On paper, each of 8 links multiplies a sway by 1 / (1 - r^2 + 1.5 i r), where r is its frequency over the link's.
    constexpr double sway = 0.02, trail = 0.25, ratio = tau * (trail / 8) / 1.5;
    const std::complex<double> response = std::pow(1.0 / std::complex(1 - ratio * ratio, 1.5 * ratio), 8);
    Winged winged(plain_strand(),
                  carrier(1,
                          [](double time) {
                              return moved({0, sway * std::sin(tau * time), 0});
                          }),
                  {.each_clip = {.accuracy = {.max_error = {2e-4, false}}}});
    const std::size_t tip = winged.middles_at(1).at(0);
    for (const double time : {0.0, 0.1, 0.37, 0.5, 0.82})
        CHECK(winged.play(time)[tip].y == Approx(sway * (response * std::polar(1.0, tau * time)).imag()).margin(5e-4));
}

TEST_CASE("gravity leans a strip its own way, and does not stretch it") {
    const glm::dvec3 gravity = GENERATE(glm::dvec3(0), glm::dvec3(0, 1, 0), glm::dvec3(0, 0, -1));
    RibbonOptions options = plain_strand();
    options.dynamics.gravity = gravity;
    Winged winged(options);
    const std::vector<glm::vec3> played = winged.play(1);
    const glm::vec3 last_link = played[winged.middles_at(1).at(0)] - played[winged.middles_at(0.875F).at(0)];
    CHECK(glm::distance(glm::normalize(last_link), glm::vec3(glm::normalize(glm::dvec3(1, 0, 0) + gravity))) < 0.02);
    CHECK(glm::length(last_link) == Approx(0.125).epsilon(0.05));
}

TEST_CASE("a clip that travels starts with its ribbons already streaming") {
    Winged winged(plain_strand(), carrier(1, [](double time) { return moved({0, 0, 4 * time}); }));
    // Each link of 1/8 m is left 4 m/s * 0.25 s / 8 behind, which is 45 degrees.
    const std::size_t tip = winged.middles_at(1).at(0);
    for (const double time : {0.0, 0.5, 1.0}) {
        const glm::vec3 from_root = winged.play(time)[tip] - glm::vec3(0, 0, 4 * time);
        CHECK(from_root.z == Approx(-from_root.x).margin(0.005));
        CHECK(glm::length(from_root) == Approx(1).margin(0.04));
    }
}

TEST_CASE("a clip that plays once starts at rest, and its ribbons catch up") {
    const auto quarter_turn = [](double time) { return turned(tau / 4 * glm::smoothstep(0.0, 0.5, time), {0, 0, 1}); };
    Winged winged(plain_strand(), carrier(1.5, quarter_turn));
    const std::size_t tip = winged.middles_at(1).at(0);
    CHECK_FALSE(winged.bake.clips[0].loop);
    CHECK(glm::distance(winged.play(0)[tip], {1, 0, 0}) < 0.003);
    CHECK(winged.play(0.4)[tip].x > glm::vec3(quarter_turn(0.4)[0]).x + 0.1);
    CHECK(glm::distance(winged.play(1.5)[tip], {0, 1, 0}) < 0.003);
}

TEST_CASE("a guide follows a chain of bones, and its twin follows theirs") {
    RibbonOptions options = plain_strand();
    options.guides[0] = {.bones = {"Arm.L", "Hand.L"}, .strands = 1, .fill = 0};
    options.dynamics.trail = 0.02;
    Winged winged(options, arms(), {.excluded = {"Back"}});
    REQUIRE(winged.bake.meshes.size() == 1);
    const std::vector<glm::vec3> played = winged.play(0.5);
    CHECK(glm::distance(played[winged.middles_at(1).at(0)], {0.4 + 0.8 * std::cos(0.5), 0.8 * std::sin(0.5), 0}) <
          0.005);
    CHECK(glm::distance(played[winged.middles_at(1).at(1)], {-1.2, 0, 0}) < 0.005);
}

TEST_CASE("points are measured from the bone that is named, on either side") {
    RibbonOptions options = plain_strand();
    options.guides = {{.points = {{0.1, 0, 0}, {0.1, 1, 0}}, .attach = "Elbow.L", .strands = 1, .fill = 0},
                      {.bones = {"Elbow.L", "Hand.L"}, .points = {{0.5, 0, 0}}, .strands = 1, .fill = 0}};
    const Winged winged(options, arms());
    const std::vector<glm::vec3> tips = {{0.9, 1, 0}, {-0.9, 1, 0}, {1.7, 0, 0}, {-1.7, 0, 0}};
    for (std::size_t strip = 0; strip < tips.size(); ++strip)
        CHECK(glm::distance(winged.geometry().positions[winged.middles_at(1).at(strip)], tips[strip]) < 1e-5);
}

TEST_CASE("a root stays on a skin whose bones stretch, and whose rest is not its bind pose") {
    const Scene body = snake({.influences = 1, .rings = 12, .squash = GENERATE(0.0, 0.2), .posed_rest = true});
    const Mesh& skin = body.meshes[0];
    constexpr std::uint32_t vertex = 70;
    const std::uint32_t bone = body.joints[skin.influences[skin.influence_starts[vertex]].joint].node;
    const glm::dvec3 root = skinned(body, body.rest, skin, vertex).first - glm::dvec3(body.rest.nodes[bone][3]);
    RibbonOptions options = plain_strand();
    options.guides[0].points = {root, root + glm::dvec3(0, 1, 0)};
    options.guides[0].attach = body.nodes[bone].name;
    Winged winged(options, body);
    const std::vector<std::uint32_t>& sources = winged.bake.meshes[0].source_vertices;
    const auto on_skin = std::ranges::find(sources, vertex) - sources.begin();
    float slip = 0;
    for (double time = 0; time < 1; time += 0.043)
        slip = std::max(
            slip, glm::distance(winged.play(time, {3, 0, 0})[winged.middles_at(0).at(0)],
                                glm::vec3(play_vertices(winged.stage, winged.bake.clips[0], time)[on_skin].position)));
    CHECK(slip < 1e-4);
}

TEST_CASE("roots that nothing moves stand still in every encoding") {
    RibbonOptions options = plain_strand();
    options.dynamics.flutter = 2;
    Winged winged(options, {}, {.mode = GENERATE(Mode::vertex, Mode::dense, Mode::bone)});
    float slip = 0;
    for (double time = 0; time < 4; time += 0.37)
        slip = std::max(slip, glm::length(winged.play(time)[winged.middles_at(0).at(0)]));
    CHECK(slip < 1e-4);
}

TEST_CASE("a body with blend shapes is baked, with a warning about the roots") {
    Scene body = carrier(1, [](double) { return glm::dmat4(1); });
    body.meshes[0].morphs = {{.vertices = {3}, .positions = {{0.3, 0, 0}}}};
    body.rest.morph_weights = {0};
    body.clips[0].pose_at = [](double time) { return Pose{{glm::dmat4(1)}, {static_cast<float>(time)}}; };
    const Winged winged(plain_strand(), body);
    CHECK(winged.bake.encoding != Encoding::bone);
    REQUIRE(winged.warnings.size() == 1);
    CHECK(winged.warnings[0].find("roots may slip") != std::string::npos);
}

TEST_CASE("lag is the velocity times its seconds, until it nears the reach") {
    const Engine engine = GENERATE(Engine::gltf, Engine::unreal);
    Winged winged(plain_strand(), {}, {.scale = 2, .engine = engine});
    const std::size_t tip = winged.middles_at(1).at(0), middle = winged.middles_at(0.5F).at(0);
    CHECK(winged.play(0, {0, 0, 0.2})[tip].z == Approx(-0.2 * 0.12).margin(0.002));
    const std::vector<glm::vec3> rushing = winged.play(0, {0, 0, 1e4});
    CHECK(rushing[tip].z == Approx(-0.3 * 2).margin(0.002));
    CHECK(rushing[middle].z == Approx(-0.3 * 2 / 4).margin(0.002));
    CHECK(holds(winged.bake.clips[0].bounds, rushing));
}

TEST_CASE("any ribbons keep their roots, their bounds and their loop") {
    const std::uint32_t seed = GENERATE(range(0U, 6U));
    CAPTURE(seed);
    Dice dice({seed});
    RibbonOptions options{.dynamics = {dice.between(0.05, 0.6), dice.between(0.5, 2), random_point(dice, 0.6)},
                          .lag = dice.between(0.05, 1),
                          .seed = static_cast<int>(seed)};
    for (int guide = 0; guide < 2; ++guide)
        options.guides.push_back({.points = {{0, 0, 0}, random_point(dice, 0.7), random_point(dice, 1.5)},
                                  .strands = 1 + guide,
                                  .segments = 12});
    const bool worn = seed % 2 == 1;
    const double duration = worn ? dice.between(0.8, 2) : 4;
    const glm::dvec3 bob = random_point(dice, 0.2), axis = glm::normalize(random_point(dice, 1));
    const auto dance = [=](double time) {
        return moved(bob * std::sin(tau * time / duration)) * turned(0.4 * std::sin(2 * tau * time / duration), axis);
    };
    Winged winged(options, worn ? carrier(duration, dance) : Scene());
    const BakedClip& clip = winged.bake.clips[0];
    REQUIRE(winged.middles_at(0).size() == 10);

    float slip = 0;
    for (int instant = 0; instant < 12; ++instant) {
        const double time = dice.between(0, duration);
        const std::vector<glm::vec3> played = winged.play(time, random_point(dice, std::pow(10, instant % 4)));
        const glm::vec3 back = worn ? play_vertices(winged.stage, clip, time)[0].position : glm::vec4(0);
        for (const std::size_t root : winged.middles_at(0))
            slip = std::max(slip, glm::distance(played[root], back));
        CHECK(holds(clip.bounds, played));
    }
    CHECK(slip < 1e-4);

    CHECK(clip.loop);
    CHECK(farthest_apart(winged.play(0), winged.play(duration / 3)) > 0.02);
    CHECK(farthest_apart(winged.play(0), winged.play(duration)) < 1e-4);
    // Velocity changes no more abruptly at the seam than it does at the other frames.
    constexpr double step = 1.0 / 60;
    float usual = 0;
    for (std::uint32_t frame = 1; frame < clip.frames; frame += clip.frames / 12 + 1)
        usual = std::max(usual, jolt_at(winged, duration * frame / clip.frames, step));
    CHECK(jolt_at(winged, 0, step) < 1.5 * usual);
}

TEST_CASE("a guide that the model cannot carry is refused, with its place") {
    gpu::Device device(validated());
    const auto refused = [&](const Guide& guide, const Scene& body, std::string_view words,
                             Fault fault = Fault::usage) {
        RibbonOptions options{.guides = {guide}};
        options.guides[0].place = "a.toml:7";
        return fails_with(fault, words, [&] { bake_ribbons(device, body, options, {}); });
    };
    const std::vector<glm::dvec3> line = {{0, 0, 0}, {1, 0, 0}};
    CHECK(refused({.bones = {"Wing"}}, arms(), "a.toml:7: there is no bone 'Wing'. Name one of these: Back, Arm.L"));
    CHECK(refused({.bones = {"Wing"}}, {}, "Add model ="));
    CHECK(refused({.bones = {"Hand.L", "Arm.L"}}, arms(), "from root to tip"));
    CHECK(refused({.bones = {"Arm.L", "Hand.L"}}, arms("other"), "mirror = false"));
    CHECK(refused({.bones = {"Arm.L"}}, arms(), "has no length"));
    CHECK(refused({.bones = {"Arm.L"}, .points = line, .attach = "Back"}, arms(), "Remove attach"));
    CHECK(refused({.points = {{1, 2, 3}, {1, 2, 3}}}, {}, "has no length"));
    CHECK(refused({.points = line, .strands = 256}, {}, "the limit is 512"));
    CHECK(refused({.points = line}, carrier(3000, [](double) { return glm::dmat4(1); }), "Trim it", Fault::limit));
}

} // namespace wingbeat::test
