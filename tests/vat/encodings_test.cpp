#include "baker/gpu/compute.h"
#include "count_fetches.comp.h"
#include "tests/support/catch.h"
#include "tests/support/failure.h"
#include "tests/vat/stray.h"

#include <glm/gtc/quaternion.hpp>

using namespace wingbeat;
using namespace wingbeat::test;

namespace {

int counted_fetches(Baked& baked) {
    const BakedClip& clip = baked.bake.clips[0];
    const struct {
        ClipParameters clip;
        float time;
    } parameters{clip_parameters(baked.bake, clip, 0), 0.377F * clip.duration};
    const gpu::Buffer most = gpu::filled_buffer(baked.device, sizeof(int));
    gpu::dispatch(baked.device, {shaders::count_fetches_comp}, {baked.bake.pages[0].slots}, parameters,
                  {texture_of(baked.stage, baked.bake.pages[0].animation), most});
    return gpu::download<int>(baked.device, most)[0];
}

/// Moves every pose of a scene's first clip.
Scene carried(Scene scene, const std::function<glm::dvec3(double)>& way) {
    scene.clips[0].pose_at = [in_place = scene.clips[0].pose_at, way](double time) {
        Pose pose = in_place(time);
        for (glm::dmat4& node : pose.nodes)
            node = moved(way(time)) * node;
        return pose;
    };
    return scene;
}

Scene with_a_bulge(Scene scene) {
    MorphTarget& bulge = scene.meshes[0].morphs.emplace_back();
    for (std::uint32_t vertex = 40; vertex < 80; ++vertex) {
        bulge.vertices.push_back(vertex);
        bulge.positions.push_back(0.05F * scene.meshes[0].geometry.normals[vertex]);
    }
    scene.rest.morph_weights = {0};
    scene.clips[0].pose_at = [bones = scene.clips[0].pose_at](double time) {
        return Pose{bones(time).nodes, {static_cast<float>(time)}};
    };
    return scene;
}

/// A position at a row of a linear clip, decoded as docs/format.md says to and with none of the product's code.
glm::dvec3 decode_by_the_book(const Bake& bake, std::uint32_t row, std::size_t vertex) {
    const Geometry& mesh = bake.meshes[0].geometry;
    const Storage& clip = bake.clips[0].storage[0];
    const std::uint32_t slots = bake.pages[0].slots;
    const auto slot = static_cast<std::uint32_t>(mesh.uv_sets.back()[vertex].x + 1024 * mesh.uv_sets.back()[vertex].y);
    const auto codes = [&](std::size_t texel) {
        glm::dvec4 result;
        for (int channel = 0; channel < 4; ++channel) {
            const int bits = bake.pages[0].animation.halves.at(4 * texel + channel);
            result[channel] = bits == 0 ? 0 : ((bits & 0x7FFF) - 1023) * (bits & 0x8000 ? -1 : 1);
        }
        return result;
    };
    const auto track = [&](std::uint32_t column) { return codes(clip.track + row * clip.track_width + column); };
    glm::dvec3 position(mesh.positions[vertex]);
    const glm::dvec3 origin(clip.origin);
    if (bake.encoding == Encoding::dense)
        return position + origin + double{clip.step} * glm::dvec3(track(slot));
    glm::dvec3 sum(0);
    if (bake.encoding == Encoding::basis) {
        for (std::uint32_t term = 0; term < clip.terms; ++term)
            for (int axis = 0; axis < 3; ++axis)
                sum[axis] += glm::dot(track(slot / clip.cluster * (clip.terms + clip.rotation_terms) + term),
                                      codes(clip.table + (3 * term + axis) * slots + slot));
        return position + origin + double{clip.step} * sum;
    }
    const bool rests = clip.rest_step > 0;
    std::vector<glm::dvec2> influences;
    for (std::uint32_t i = 0; i < clip.terms - rests; ++i) {
        const glm::dvec4 pairs = codes(clip.table + (i / 2 + rests) * slots + slot);
        influences.push_back(i % 2 ? glm::dvec2(pairs.z, pairs.w) : glm::dvec2(pairs.x, pairs.y));
    }
    if (rests) {
        const glm::dvec4 first = codes(clip.table + slot);
        const glm::dvec3 move = glm::round(glm::dvec3(first) / 31.0);
        const double x = std::round(first.w / 1521), y = std::round(first.w / 39) - 39 * x;
        const glm::dvec3 m =
            (31.0 * (glm::dvec3(x, y, first.w - 1521 * x - 39 * y) - move) + glm::dvec3(first)) / 604.0;
        position = origin + glm::normalize(glm::dquat(1 - glm::dot(m, m), -2.0 * m)) *
                                (position - origin - double{clip.rest_step} * move);
        const int two = static_cast<int>(influences[0].x) + 30504;
        double left = 30720;
        for (const glm::dvec2& influence : influences)
            left -= influence.y;
        influences[0].x = two % 247;
        influences.emplace_back(two / 247, left);
    }
    double total = 0;
    for (const glm::dvec2& influence : influences) {
        const auto bone = static_cast<std::uint32_t>(influence.x);
        const double weight = influence.y;
        const glm::dvec4 a = double{clip.rotation_step} * track(2 * bone), b = double{clip.step} * track(2 * bone + 1);
        const glm::dquat real(a.w, a.x, a.y, a.z), move = 2.0 * glm::dquat(b.w, b.x, b.y, b.z) * glm::inverse(real);
        sum += weight * (glm::normalize(real) * (position - origin) + glm::dvec3(move.x, move.y, move.z));
        total += weight;
    }
    return origin + sum / total;
}

} // namespace

TEST_CASE("each encoding keeps to both limits, takes the fetches it states, and decodes as documented") {
    const auto [mode, encoding] = GENERATE(table<Mode, Encoding>(
        {{Mode::dense, Encoding::dense}, {Mode::vertex, Encoding::basis}, {Mode::bone, Encoding::bone}}));
    const Scene scene = snake({.posed_rest = GENERATE(false, true)});
    Baked baked(scene, plain(mode));
    const Bake& bake = baked.bake;
    const BakedClip& clip = bake.clips[0];
    REQUIRE(bake.encoding == encoding);
    const Stray stray = stray_from(scene, baked);
    CHECK(stray.metres <= 0.002);
    CHECK(stray.metres <= 1.03 * clip.error.worst);
    CHECK(stray.degrees <= 5);
    CHECK(counted_fetches(baked) == clip.fetches);
    CHECK(clip.fetches <= (mode == Mode::dense ? 4 : 32));

    REQUIRE(clip.blend == FrameBlend::linear);
    const Pose pose = scene.clips[0].pose_at(3.0 / clip.frames);
    for (const std::size_t vertex : {0, 101, 319})
        CHECK(glm::distance(decode_by_the_book(bake, 3, vertex),
                            skinned(scene, pose, scene.meshes[0], bake.meshes[0].source_vertices[vertex]).first) <
              0.002);
}

TEST_CASE("seeded rigs keep to seeded limits, in the smallest candidate") {
    std::mt19937 random(GENERATE(1, 2, 3, 4));
    const auto one_of = [&](auto... choices) { return std::array{choices...}[random() % sizeof...(choices)]; };
    const Scene scene = snake({.bones = one_of(6, 9),
                               .influences = one_of(1, 2, 3, 6),
                               .rings = 16,
                               .flat = one_of(true, false),
                               .waves = one_of(0.7, 1.0, 2.0),
                               .squash = one_of(0.0, 0.1),
                               .posed_rest = one_of(true, false)});
    BakeOptions options = plain(one_of(Mode::automatic, Mode::vertex), one_of(0.0005, 0.002, 0.01));
    options.each_clip.accuracy.max_normal_error = one_of(1.0, 5.0);
    options.max_fetches = one_of(8, 20, 32, 64);
    options.largest_texture = one_of(48, 4096);
    Baked baked(scene, options);
    const Stray stray = stray_from(scene, baked);
    CHECK(stray.metres <= 1.01 * options.each_clip.accuracy.max_error.value);
    CHECK(stray.degrees <= options.each_clip.accuracy.max_normal_error);
    CHECK(counted_fetches(baked) <= options.max_fetches);
    for (const CandidateReport& candidate : baked.bake.candidates)
        if (candidate.encoding != baked.bake.encoding && candidate.bytes > 0)
            CHECK(static_cast<double>(candidate.bytes) > 0.8 * static_cast<double>(texture_bytes(baked.bake)));
}

TEST_CASE("bones stretch as matrices, and take more influences where the fetches allow") {
    const Scene scene = snake({.influences = 6, .rings = 12, .squash = 0.1});
    gpu::Device device(validated());
    BakeOptions options = plain(Mode::bone, 0.001);
    CHECK(fails_with(Fault::limit, "--max-fetches allows 4 of its 6 influences",
                     [&] { bake_scene(device, scene, options); }));
    options.max_fetches = 39;
    Baked baked(scene, options);
    CHECK(baked.bake.clips[0].storage[0].rotation_terms == 3);
    CHECK(stray_from(scene, baked).metres <= 0.001);
}

TEST_CASE("a bone bake's mesh is in the rest pose, and plays from it with any number of influences") {
    const int influences = GENERATE(1, 2, 3, 6, 7);
    CAPTURE(influences);
    const Scene scene = snake({.bones = 8, .influences = influences, .rings = 16, .posed_rest = true});
    BakeOptions options = plain(Mode::bone, 0.001);
    options.flow = influences % 2 == 1; // With it a slot is one point, and without it a ring.
    Baked baked(scene, options);
    const BakedMesh& mesh = baked.bake.meshes.at(0);
    double from_bind = 0;
    for (std::size_t i = 0; i < mesh.source_vertices.size(); ++i) {
        const auto [position, normal] = skinned(scene, scene.rest, scene.meshes[0], mesh.source_vertices[i]);
        CHECK(glm::distance(position, glm::dvec3(mesh.geometry.positions[i])) < 0.004);
        CHECK(glm::distance(normal, glm::dvec3(mesh.geometry.normals[i])) < 0.05);
        from_bind =
            std::max(from_bind,
                     glm::distance(position, glm::dvec3(scene.meshes[0].geometry.positions[mesh.source_vertices[i]])));
    }
    CHECK(from_bind > 0.1);
    const Stray stray = stray_from(scene, baked);
    CHECK(stray.metres <= std::min(0.001, 1.03 * baked.bake.clips[0].error.worst));
    CHECK(stray.degrees <= 5);
    CHECK(counted_fetches(baked) <= baked.bake.clips[0].fetches);
    CHECK(format_version(baked.bake) == (influences == 1 ? 1 : 2));
}

TEST_CASE("with no fetch to spare for the rest pose, a bone bake is bound, and says so") {
    const Scene scene = snake({.influences = 2, .rings = 12, .posed_rest = true});
    BakeOptions options = plain(Mode::bone, 0.001);
    options.max_fetches = 9;
    Baked baked(scene, options);
    CHECK(baked.warnings.at(0).find("bind pose") != std::string::npos);
    CHECK(baked.warnings.at(0).find("--max-fetches allows 1 of its 2") != std::string::npos);
    CHECK(stray_from(scene, baked).metres <= 0.001);
}

TEST_CASE("a draft falls back on dense vertices when only the proof finds what bones cannot play") {
    // A draft has few probes, so at least one of these vertices is none.
    for (const std::uint32_t vertex : {301U, 302U, 303U}) {
        Scene scene = snake({.rings = 100});
        scene.meshes[0].morphs = {{.weight = 0, .vertices = {vertex}, .positions = {{0, 0.3F, 0}}}};
        scene.rest.morph_weights = {0};
        scene.clips[0].pose_at = [slither = scene.clips[0].pose_at](double time) {
            Pose pose = slither(time);
            pose.morph_weights = {static_cast<float>(time)};
            return pose;
        };
        BakeOptions options = without_blur();
        options.draft = true;
        Baked baked(scene, options);
        CHECK(baked.bake.encoding == Encoding::dense);
        CHECK(stray_from(scene, baked).metres <= baked.bake.clips[0].error.limit);
    }
}

TEST_CASE("many plain frames, whose vertices fetch their joints in fours, play as they should") {
    const Scene scene = snake({.rings = 501});
    BakeOptions options = plain(Mode::dense);
    options.each_clip.accuracy = {.fps = 600, .substeps = 1};
    Baked baked(scene, options);
    const Stray stray = stray_from(scene, baked);
    CHECK(stray.metres <= 0.0001);
    CHECK(stray.degrees <= 0.2);
}

TEST_CASE("an encoding that is only estimated would not have been the smallest") {
    const Scene scene = snake({.bones = GENERATE(3, 30), .influences = 3, .rings = 12, .waves = GENERATE(1.0, 2.5)});
    const auto bytes = [&](Mode mode) { return texture_bytes(Baked(scene, plain(mode)).bake); };
    CHECK(static_cast<double>(bytes(Mode::automatic)) <=
          1.1 * static_cast<double>(std::min(bytes(Mode::vertex), bytes(Mode::bone))));
}

TEST_CASE("an animated shape rules bones out, and says so") {
    const Scene scene = with_a_bulge(snake());
    Baked baked(scene, plain(Mode::automatic));
    CHECK(baked.bake.encoding == Encoding::basis);
    CHECK(baked.bake.candidates.at(2).verdict.find("animated shapes") != std::string::npos);
    CHECK(stray_from(scene, baked).metres <= 0.002);
}

TEST_CASE("split vertices share their texels, and so do all that stand still") {
    Scene scene = snake({.influences = 1, .flat = true});
    const std::uint32_t ground = add_node(scene, "ground");
    add_mesh(scene, ground, sheet({0, -1, 0}, {2, 0, 0}, {0, 0, 1}, 20, 20));
    scene.rest.nodes.emplace_back(1);
    scene.clips[0].pose_at = [snake_only = scene.clips[0].pose_at](double time) {
        Pose pose = snake_only(time);
        pose.nodes.emplace_back(1);
        return pose;
    };
    Baked baked(scene, plain(Mode::vertex));
    CHECK(scene.meshes[0].geometry.positions.size() == 39 * 7 * 6);
    CHECK(baked.bake.pages[0].slots == 40 * 8 + 1);
    const Stray stray = stray_from(scene, baked);
    CHECK(stray.metres <= 0.002);
    CHECK(stray.degrees <= 5);
}

TEST_CASE("a clip that repeats stores one beat, even if it stops short of the last") {
    const double waves = GENERATE(6.0, 4.5);
    Scene scene = snake({.influences = 2, .rings = 10, .waves = waves});
    scene.clips[0].key_times = {0, 1 / waves, 1};
    Baked baked(scene, plain(Mode::automatic));
    CHECK(baked.bake.clips[0].period == Approx(1 / waves));
    CHECK(stray_from(scene, baked).metres <= 0.002);
}

TEST_CASE("stepped keys that repeat are stored once, and still step") {
    Scene scene;
    add_mesh(scene, add_node(scene, "sheet"), sheet({0, 0, 0}, {1, 0, 0}, {0, 1, 0}));
    const auto place = [](double time) { return std::fmod(std::floor(12 * time + 1e-9), 3) / 10; };
    Clip& clip = add_clip(scene, 1, [=](double time) { return std::vector{moved({place(time), 0, 0})}; });
    for (int key = 1; key <= 12; ++key)
        clip.jump_times.push_back(key / 12.0);
    clip.key_times = clip.jump_times;
    clip.key_times.insert(clip.key_times.begin(), 0);
    Baked baked(scene, plain(Mode::automatic));
    CHECK(baked.bake.clips[0].frames == 3);
    for (const double time : {0.0, 0.249, 0.25, 0.5, 0.58, 0.59, 0.999})
        CHECK(play_vertices(baked.stage, baked.bake.clips[0], time)[0].position.x == Approx(place(time)).margin(1e-4));
}

TEST_CASE("cubic frames are taken where the fetches allow them") {
    const Scene scene = snake({.rings = 10});
    BakeOptions options = plain(Mode::vertex);
    options.max_fetches = 7;
    const Baked linear(scene, options);
    options.max_fetches = 8;
    Baked cubic(scene, options);
    CHECK(linear.bake.clips[0].blend == FrameBlend::linear);
    CHECK(cubic.bake.clips[0].blend == FrameBlend::cubic);
    CHECK(2 * texture_bytes(cubic.bake) < texture_bytes(linear.bake));
    CHECK(counted_fetches(cubic) == 8);
    CHECK(stray_from(scene, cubic).metres <= 0.002);
}

TEST_CASE("a flutter of 1 mm survives on a body that travels 100 m") {
    Scene scene;
    add_mesh(scene, add_node(scene, "body"), sheet({0, 0, 0}, {1, 0, 0}, {0, 0, 0.2}));
    add_mesh(scene, add_node(scene, "feather", 0), sheet({0, 0, 0.2}, {0.1, 0, 0}, {0, 0, 0.1}));
    add_clip(scene, 2, [](double time) {
        return std::vector{glm::dmat4(1), moved({0, 0.001 * std::sin(tau * 5 * time), 0})};
    });
    const bool swerves = GENERATE(false, true);
    scene = carried(scene, [=](double time) { return glm::dvec3(50 * time, 20 * time, swerves ? std::sin(time) : 0); });
    Baked baked(scene, plain(GENERATE(Mode::dense, Mode::vertex, Mode::bone), 0.0001));
    CHECK(stray_from(scene, baked).metres <= 0.0001);
    CHECK(counted_fetches(baked) == baked.bake.clips[0].fetches);
    CHECK(baked.bake.clips[0].bounds.max.x == Approx(101).margin(0.001));
}

TEST_CASE("a blade that turns half way round in a frame does not flatten") {
    const Scene scene = rotor(2, 15);
    BakeOptions options = plain(Mode::automatic);
    options.each_clip.accuracy.fps = GENERATE(0, 30);
    Baked baked(scene, options);
    for (const double frame : {0.25, 0.5, 7.5, 29.8}) {
        const glm::vec3 tip(play_vertices(baked.stage, baked.bake.clips[0], frame / 30).back().position);
        const glm::vec3 truth(turned(tau * frame / 2, {0, 0, 1}) *
                              glm::dvec4(baked.bake.meshes.back().geometry.positions.back(), 1));
        CHECK(glm::length(tip) == Approx(glm::length(truth)).margin(0.002));
        CHECK(glm::distance(tip, truth) < (options.each_clip.accuracy.fps > 0 ? 0.15 : 0.002));
    }
}

TEST_CASE("bones play a puff that grows from almost nothing, far from the middle") {
    Scene scene = rotor(2);
    add_mesh(scene, add_node(scene, "puff"), sheet({-0.5, -0.5, 0}, {1, 0, 0}, {0, 1, 0}));
    scene.clips.clear();
    add_clip(scene, 1, [](double time) {
        return std::vector{turned(tau * time, {0, 0, 1}), moved({0, 0, -3}) * glm::dmat4(glm::dmat3(0.002 + time))};
    });
    Baked baked(scene, plain(Mode::bone));
    CHECK(stray_from(scene, baked).metres <= 0.002);
}
