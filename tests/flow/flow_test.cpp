#include "baker/gpu/compute.h"
#include "baker/preview/playback.h"
#include "read_flow.comp.h"
#include "tests/support/catch.h"
#include "tests/support/fixture.h"
#include "tests/support/models.h"

using namespace wingbeat;
using namespace wingbeat::test;

namespace {

const DataTexture& flowmap_of(const Baked& baked, std::size_t map = 0) {
    return baked.bake.clips[0].flowmaps.at(map).texture;
}

/// By the shipped wb_flow.
std::vector<glm::vec4> flows_at(Baked& baked, const std::vector<glm::vec2>& uvs, std::size_t map = 0) {
    const gpu::Buffer flows = gpu::create_buffer(baked.device, sizeof(glm::vec4) * uvs.size());
    gpu::dispatch(
        baked.device, {shaders::read_flow_comp}, {uvs.size()}, 0U,
        {texture_of(baked.stage, flowmap_of(baked, map), gpu::Edge::repeat), gpu::upload(baked.device, uvs), flows});
    return gpu::download<glm::vec4>(baked.device, flows);
}

glm::vec4 flow_at(Baked& baked, glm::vec2 uv, std::size_t map = 0) {
    return flows_at(baked, {uv}, map)[0];
}

/// A sheet of 1,089 vertices, each with a slot of its own, that goes `along(time)` metres along Z for a second.
Scene shaken_sheet(const std::function<double(double)>& along) {
    Scene scene;
    add_mesh(scene, add_node(scene, "sheet"), sheet({0, 0, 0}, {1, 0, 0}, {0, 1, 0}, 32, 32));
    add_clip(scene, 1, [=](double time) { return std::vector{moved({0, 0, along(time)})}; });
    return scene;
}

/// The mean distance from the played velocity to `along_z(time)`.
double velocity_error(Baked& baked, const std::function<double(double)>& along_z) {
    constexpr int instants = 61;
    double sum = 0;
    for (int i = 0; i < instants; ++i) {
        const double time = (i + 0.5) / instants;
        const glm::dvec3 played(play_vertices(baked.stage, baked.bake.clips[0], time)[0].motion);
        sum += glm::distance(played, glm::dvec3(0, 0, along_z(time)));
    }
    return sum / instants;
}

std::uint32_t motion_frames_of(const Baked& baked) {
    return baked.bake.clips[0].storage[0].motion_frames;
}

void remap_uvs(Mesh& mesh, glm::vec2 scale, glm::vec2 offset) {
    for (glm::vec2& uv : mesh.geometry.uv_sets[0])
        uv = uv * scale + offset;
}

} // namespace

TEST_CASE("a blade's velocity is tangential and proportional to the radius") {
    Baked baked(rotor(2, 3), without_blur());
    for (const double time : {0.0, 0.123, 0.5, 0.999}) {
        float worst = 0;
        for (const PlayedVertex& vertex : play_vertices(baked.stage, baked.bake.clips[0], time)) {
            const glm::vec3 expected = glm::cross(glm::vec3(0, 0, 3 * tau), glm::vec3(vertex.position));
            worst = std::max(worst, glm::distance(glm::vec3(vertex.motion), expected) / glm::length(expected));
        }
        CHECK(worst < 0.02F);
    }
}

TEST_CASE("the extent stays large when a blade is back where it was") {
    BakeOptions options = without_blur();
    options.each_clip.accuracy.fps = 2;
    Baked baked(rotor(1, 2), options);
    for (const PlayedVertex& vertex : play_vertices(baked.stage, baked.bake.clips[0], 0.1, 0.5)) {
        CHECK(glm::distance(vertex.position, vertex.previous_position) < 1e-4F);
        CHECK(vertex.motion.w == Approx(2 * glm::length(glm::vec2(vertex.position))).epsilon(0.02));
    }
}

TEST_CASE("a blade's flow is tangential, signed and proportional to the radius") {
    const double turns = GENERATE(1.0, -2.0);
    Baked baked(rotor(1, turns), without_blur());
    for (const glm::vec2 uv : {glm::vec2(0.1, 0.5), glm::vec2(0.5, 0.2), glm::vec2(0.95, 0.9)}) {
        const glm::vec2 size(0.8, 0.2), point = glm::vec2(0.2, -0.1) + uv * size;
        const glm::vec2 expected = static_cast<float>(tau * turns) * glm::vec2(-point.y, point.x);
        const glm::vec4 flow = flow_at(baked, uv);
        CHECK(glm::distance(glm::vec2(flow) * size, expected) < 0.02F * glm::length(expected));
        CHECK(flow.z < 0.01F);
        CHECK(flow.w == Approx(glm::length(expected)).epsilon(0.02));
    }
}

TEST_CASE("a stroke survives the average that cancels the velocity") {
    Scene scene;
    add_mesh(scene, add_node(scene, "sheet"), sheet({0, 0, 0}, {1, 0, 0}, {0, 2, 0}));
    add_clip(scene, 1, [](double time) { return std::vector{moved(glm::dvec3(0, 0.5, 0.1) * std::sin(tau * time))}; });
    Baked baked(scene, without_blur());
    const glm::vec4 flow = flow_at(baked, {0.5, 0.5});
    const double root_mean_square = tau / std::sqrt(2.0);
    CHECK(flow.x == Approx(0).margin(0.01));
    CHECK(flow.y == Approx(-0.5 * root_mean_square / 2).epsilon(0.02)); // The way that it goes down.
    CHECK(flow.z == Approx(0.1 * root_mean_square).epsilon(0.02));
}

TEST_CASE("seams are padded, mirrored UVs flip the flow, and the faster of two overlapping surfaces wins") {
    Scene scene = rotor(1);
    remap_uvs(scene.meshes[0], {0.5, -0.5}, {0.25, 0.75});
    Mesh& slower = add_mesh(scene, 0, sheet({0.02, -0.01, 0}, {0.08, 0, 0}, {0, 0.02, 0}));
    slower.material = 0;
    remap_uvs(slower, {0.5, 0.5}, {0.25, 0.25});
    Baked baked(scene, without_blur());
    CHECK(flow_at(baked, {0.5, 0.5}).y == Approx(-tau * 0.6 * 0.5 / 0.2).epsilon(0.02));
    CHECK(flow_at(baked, {0.75 + 2.5 / 128, 0.5}).y == Approx(-tau * 0.5 / 0.2).epsilon(0.02));
}

TEST_CASE("an island is padded by four texels, and the rest is zero") {
    Scene scene = rotor(1);
    remap_uvs(scene.meshes[0], {0.25, 0.25}, {0.25, 0.25});
    Baked baked(scene, without_blur());
    const float texel = 1 / static_cast<float>(flowmap_of(baked).width);
    CHECK(flow_at(baked, {0.5 + 3.5 * texel, 0.375}).w == Approx(tau).epsilon(0.02));
    CHECK(flow_at(baked, {0.5 + 5.5 * texel, 0.375}).w == 0);
}

TEST_CASE("the motion has the fewest frames that keep within a tenth of its speed") {
    // Blending a sine's N rows is off by (tau / N)^2 / 12 of it: 0.13 at 5 rows, and 0.09 at 6.
    Baked baked(shaken_sheet([](double time) { return 0.1 * std::sin(tau * time); }), without_blur());
    CHECK(motion_frames_of(baked) == 6);
    const double mean_speed = 0.4;
    CHECK(velocity_error(baked, [](double time) { return 0.1 * tau * std::cos(tau * time); }) < 0.1 * mean_speed);
}

TEST_CASE("travel does not hide a flutter from the motion") {
    Baked baked(shaken_sheet([](double time) { return 20 * time + 0.1 * std::sin(2 * tau * time); }), without_blur());
    CHECK(motion_frames_of(baked) <= 13);
    const double mean_flutter = 0.8;
    CHECK(velocity_error(baked, [](double time) { return 20 + 0.2 * tau * std::cos(2 * tau * time); }) <
          0.1 * mean_flutter);
}

TEST_CASE("a clip that is still, or only drifts, takes one frame of motion and one texel of flow") {
    const double speed = GENERATE(0.0, 0.5);
    Scene scene = shaken_sheet([=](double time) { return speed * time; });
    add_clip(scene, 1, [](double time) { return std::vector{turned(tau * time, {0, 0, 1})}; });
    Baked baked(scene, without_blur());
    CHECK(motion_frames_of(baked) == 1);
    CHECK(velocity_error(baked, [=](double) { return speed; }) < 1e-3);
    CHECK(flowmap_of(baked).width == 1);
    CHECK(flow_at(baked, {0.3, 0.8}).z == Approx(speed).margin(1e-3));
}

TEST_CASE("a still material takes one texel beside one that moves") {
    Baked baked(flyer(), without_blur());
    CHECK(flowmap_of(baked, 0).width == 1);
    CHECK(flow_at(baked, {0.5, 0.5}) == glm::vec4(0));
    CHECK(flowmap_of(baked, 1).width > 1);
}

TEST_CASE("a flowmap grows with the detail that it must hold") {
    // Stripes across U, of which every other one drifts along Z. Filtering blurs each edge over a texel, which is an
    // error of stripes / (2 * size) of the mean speed.
    const int stripes = GENERATE(8, 16);
    const float width = 1 / static_cast<float>(stripes);
    Scene scene;
    for (int i = 0; i < stripes; ++i) {
        const float left = width * static_cast<float>(i);
        Mesh& mesh = add_mesh(scene, add_node(scene, "stripe"), sheet({left, 0, 0}, {width, 0, 0}, {0, 1, 0}, 1, 1));
        mesh.material = 0;
        remap_uvs(mesh, {width, 1}, {left, 0});
    }
    add_clip(scene, 1, [=](double time) {
        std::vector<glm::dmat4> nodes(stripes);
        for (int i = 0; i < stripes; ++i)
            nodes[i] = moved({0, 0, i % 2 * time});
        return nodes;
    });
    Baked baked(scene, without_blur());
    CHECK(flowmap_of(baked).width == (stripes == 8 ? 32 : 64));

    std::vector<glm::vec2> uvs(1024);
    for (std::size_t i = 0; i < uvs.size(); ++i)
        uvs[i] = {(static_cast<float>(i) + 0.5F) / 1024, 0.5F};
    const std::vector<glm::vec4> flows = flows_at(baked, uvs);
    for (int i = 0; i < stripes; ++i)
        CHECK(flows[(2 * i + 1) * 512 / stripes].w == Approx(i % 2).margin(0.01));
}

TEST_CASE("a mesh without UVs gets a warning instead of a flowmap") {
    Scene scene = rotor(2);
    scene.meshes[0].geometry.uv_sets.clear();
    const Baked baked(scene, without_blur());
    REQUIRE(baked.bake.clips[0].flowmaps.size() == 1);
    CHECK(baked.bake.clips[0].flowmaps[0].material == 1);
    CHECK(baked.warnings.at(0).find("no UVs") != std::string::npos);
}
