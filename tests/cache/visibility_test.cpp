#include "baker/preview/playback.h"
#include "tests/cache/cloth.h"
#include "tests/support/catch.h"

using namespace wingbeat;
using namespace wingbeat::test;

namespace {

bool is_shown(const Scene& scene, double time, std::size_t mesh = 0, std::size_t clip = 0) {
    const Pose pose = scene.clips.at(clip).pose_at(time);
    return posed(scene, pose, tip, mesh) != posed(scene, pose, origin, mesh);
}

std::string pointer_channel(int sampler, std::string_view pointer) {
    return fmt::format(
        R"({{"sampler":{},"target":{{"path":"pointer","extensions":{{"KHR_animation_pointer":{{"pointer":"{}"}}}}}}}})",
        sampler, pointer);
}

} // namespace

TEST_CASE("an FBX mesh is hidden with its parent, unless it does not inherit that") {
    Fbx file;
    const bool inherits = GENERATE(true, false);
    file.sheet_properties = Fbx::property("Visibility Inheritance", inherits ? "1" : "0");
    const int group = file.add("Model", "group", "Null", "", 0);
    file.connect(Fbx::sheet, group);
    file.animate(group, "Visibility", "Visibility", {{0, 1, Fbx::hold}, {1, 0, Fbx::hold}, {3, 1}});
    const Scene scene = file.scene();
    CHECK(scene.warnings.empty());
    for (const double time : {0.0, 0.999, 1.0, 2.999, 3.0, 4.0})
        CHECK(is_shown(scene, time) == (!inherits || time < 1 || time >= 3));
}

TEST_CASE("a hidden piece covers no pixel, and does not streak as it appears") {
    Fbx file;
    file.animate(Fbx::sheet, "Visibility", "Visibility", {{0, 0, Fbx::hold}, {1.3, 1}});
    file.animate(Fbx::sheet, "Lcl Translation", "X", {{0, -0.5}, {4, -0.1}});
    Baked baked(file.scene(), {.sockets = {"sheet"}});
    const BakedClip& clip = baked.bake.clips.at(0);
    CHECK(clip.blur.empty());
    const auto covered = [&](double time) {
        const Pixels pixels = render(baked.stage, plain_shot({0, 0, 1}, Tier::sharp, time, 0));
        return std::ranges::count_if(pixels, [](glm::vec4 pixel) { return pixel.a > 0; });
    };
    CHECK(covered(0.4) == 0);
    CHECK(covered(1.29) == 0);
    CHECK(static_cast<double>(covered(1.31)) == Approx(0.5 * 40 * 40).epsilon(0.06));
    for (const double time : {1.2, 1.29, 1.31, 1.4})
        for (const PlayedVertex& vertex : play_vertices(baked.stage, clip, time))
            CHECK(glm::length(glm::vec3(vertex.motion)) < 0.11F);
}

TEST_CASE("glTF's pointers move nodes and weights, and show and hide") {
    Gltf file = gltf_triangle();
    file.add<float>("VEC3", {0, 0, 0, 0, 0, 1, 0, 0, 0});
    file.add<float>("VEC3", {0, 0, 0, 0, 4, 0});
    file.add<float>("SCALAR", {0, 1});
    file.add<std::uint8_t>("SCALAR", {0, 1});
    const std::string weight = GENERATE("/nodes/0/weights/0", "/nodes/0/weights", "/meshes/0/weights");
    const Scene scene = file.scene(fmt::format(
        R"("extensionsRequired":["KHR_animation_pointer","KHR_node_visibility"],
        "meshes":[{{"primitives":[{{"attributes":{{"POSITION":0}},"targets":[{{"POSITION":2}}]}}]}}],
        "nodes":[{{"mesh":0}},{{"children":[2],"extensions":{{"KHR_node_visibility":{{"visible":false}}}}}},{{"mesh":0}},
                 {{"mesh":0,"extensions":{{"KHR_node_visibility":{{"visible":false}}}}}}],
        "animations":[{{"channels":[{},{},{},{}],"samplers":[{{"input":1,"output":3}},{{"input":1,"output":4}},
                       {{"input":1,"output":5,"interpolation":"STEP"}}]}}])",
        pointer_channel(0, "/nodes/0/translation"), pointer_channel(1, weight),
        pointer_channel(2, "/nodes/1/extensions/KHR_node_visibility/visible"),
        pointer_channel(1, "/materials/0/alphaCutoff")));
    CHECK(is_near(posed(scene, scene.clips.at(0).pose_at(1), tip), {1, 2, 0.5}));
    CHECK(scene.meshes.size() == 2);
    CHECK(!is_shown(scene, 1.9, 1));
    CHECK(is_shown(scene, 2, 1));
    CHECK(warns_of(scene, "animation of materials"));
}

TEST_CASE("glTF's instances are placed within their node") {
    Gltf file = gltf_triangle();
    file.add<float>("VEC3", {0, 0, 1, 0, 0, 2});
    file.add<float>("VEC4", {0, 0, 0, 1, 0, 0, 1, 0});
    file.add<float>("VEC3", {1, 1, 1, 3, 3, 3});
    file.add<float>("VEC3", {0, 0, 0, 0, 4, 0});
    const Scene scene = file.scene(R"("extensionsRequired":["EXT_mesh_gpu_instancing"],
        "meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],
        "nodes":[{"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":2,"ROTATION":3,"SCALE":4}}}}],
        "animations":[{"channels":[{"sampler":0,"target":{"node":0,"path":"translation"}}],"samplers":[{"input":1,"output":5}]}])");
    const HostSamples samples = sampled(scene, {1});
    REQUIRE(samples.vertices == 6);
    CHECK(is_near(samples.at(0, 1), {1, 2, 1}));
    CHECK(is_near(samples.at(0, 4), {-3, 2, 2}));
}
