#include "tests/scene/fixtures.h"
#include "tests/support/catch.h"
#include "tests/support/failure.h"

using namespace wingbeat;
using namespace wingbeat::test;

namespace {

constexpr std::string_view plain_bones =
    R"({"name":"rig:hips","children":[1]},{"name":"rig:wing","translation":[0,1,0]})";
constexpr std::string_view quarter_about_x = "[0.70710678,0,0,0.70710678]";

/// The triangle skinned to `rig:wing`, which is 1 m above `rig:hips`. The shape `spread` lifts its tip 1 m along Z,
/// and `fold`, which is half on, lifts its third corner.
Scene gltf_bird() {
    Gltf gltf = gltf_triangle();
    gltf.add<std::uint8_t>("VEC4", {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
    gltf.add<float>("VEC4", {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
    gltf.add<float>("VEC3", {0, 0, 0, 0, 0, 0, 0, 0, 1});
    gltf.add<float>("VEC3", {0, 0, 0, 0, 0, 1, 0, 0, 0});
    return gltf.scene(fmt::format(R"("nodes":[{},{{"name":"sheet","mesh":0,"skin":0}}],"skins":[{{"joints":[1]}}],
        "meshes":[{{"weights":[0.5,0],"extras":{{"targetNames":["fold","spread"]}},"primitives":[{{
            "attributes":{{"POSITION":0,"JOINTS_0":2,"WEIGHTS_0":3}},"targets":[{{"POSITION":4}},{{"POSITION":5}}]}}]}}])",
                                  plain_bones));
}

/// The same bird, without `fold`, in centimetres or in metres.
Scene fbx_bird(bool centimetres) {
    const int metre = centimetres ? 100 : 1;
    Fbx file;
    const int hips = file.add("Model", "hips", "LimbNode", "", 0);
    const int wing = file.add("Model", "wing", "LimbNode",
                              Fbx::properties(Fbx::property("Lcl Translation", fmt::format("0,{},0", metre))), hips);
    const std::string cluster = Fbx::array("Indexes", "0,1,2") + Fbx::array("Weights", "1,1,1") +
                                Fbx::array("Transform", fmt::format("{0},0,0,0,0,{0},0,0,0,0,{0},0,0,0,0,1", metre));
    file.connect(wing,
                 file.add("Deformer", "", "Cluster", cluster, file.add("Deformer", "", "Skin", "", Fbx::geometry)));
    const int slider = file.add("Deformer", "shapes1.spread", "BlendShapeChannel", "",
                                file.add("Deformer", "", "BlendShape", "", Fbx::geometry));
    file.add("Geometry", "spread", "Shape", Fbx::array("Indexes", "1") + Fbx::array("Vertices", "0,0,1"), slider);
    return import_text("bird.fbx", centimetres ? replaced(file.ascii(), "\"A\",100", "\"A\",1") : file.ascii());
}

/// A file with no mesh, in which one property of one node goes through `values` in 2 s.
std::string gltf_clip(std::string_view nodes, int node, std::string_view path, std::initializer_list<float> values,
                      std::string_view members = {}) {
    Gltf gltf = gltf_triangle();
    gltf.add<float>(path == "rotation" ? "VEC4" : path == "weights" ? "SCALAR" : "VEC3", values);
    return gltf.glb(fmt::format(R"({}"nodes":[{}],"animations":[{{"samplers":[{{"input":1,"output":2}}],
        "channels":[{{"sampler":0,"target":{{"node":{},"path":"{}"}}}}]}}])",
                                members, nodes, node, path));
}

/// Where the last clip of the file puts a vertex at 2 s.
glm::dvec3 ends_at(Scene& scene, std::string_view content, glm::vec3 vertex = tip, std::string_view name = "a.glb") {
    import_clips(scene, put_file(ScratchFolder(), name, content));
    return posed(scene, scene.clips.back().pose_at(2), vertex);
}

/// In each format and unit.
Scene any_bird() {
    const int kind = GENERATE(0, 1, 2);
    return kind == 0 ? gltf_bird() : fbx_bird(kind == 2);
}

constexpr float half_root = 0.70710678F;

} // namespace

TEST_CASE("a glTF clip with no mesh turns the bones of a glTF or an FBX") {
    Scene scene = any_bird();
    const std::string file = gltf_clip(plain_bones, 1, "rotation", {0, 0, 0, 1, 0, 0, half_root, half_root});
    CHECK(is_near(ends_at(scene, file, tip, "bird@flap.glb"), {0, 2, 0}));
    CHECK(scene.clips.at(0).name == "flap");
    CHECK(scene.clips[0].key_times == std::vector<double>{0, 2});
    CHECK(scene.warnings.empty());
}

TEST_CASE("a glTF clip may rest in another pose") {
    Scene scene = any_bird();
    const std::string posed_bones = R"({"name":"hips","children":[1],"rotation":[0,0,0.6,0.8]},
        {"name":"wing","translation":[0,1,0],"rotation":[0,0.6,0,0.8]})";
    // The wing keeps its turn about Y, whose cosine is 0.28.
    CHECK(is_near(ends_at(scene, gltf_clip(posed_bones, 0, "rotation", {0, 0, 0, 1, 0, 0, 0, 1})), {0.28, 1, -0.96}));
}

TEST_CASE("a glTF clip may be in other units, with or without a root that makes up for them") {
    Scene scene = any_bird();
    const std::string centimetres = replaced(std::string(plain_bones), "[0,1,0]", "[0,100,0]") +
                                    GENERATE("", R"(,{"name":"unit","scale":[0.01,0.01,0.01],"children":[0]})");
    CHECK(is_near(ends_at(scene, gltf_clip(centimetres, 0, "translation", {0, 0, 0, 300, 0, 0})), {4, 1, 0}));
}

TEST_CASE("a glTF clip may be Z-up under a root that turns it, with other axes in every bone") {
    Scene scene = any_bird();
    const std::string z_up = R"({"name":"hips","children":[1]},{"name":"wing","translation":[0,0,1]},
        {"name":"up","rotation":[-0.70710678,0,0,0.70710678],"children":[0]})";
    CHECK(is_near(ends_at(scene, gltf_clip(z_up, 0, "translation", {0, 0, 0, 0, 0, 3}), {0, 1, 0}),
                  {0, 5, scene.fbx_rig ? 0 : 0.5}));
    CHECK(scene.warnings.empty());
}

TEST_CASE("a glTF clip under a root that the model lacks plays as the model stands") {
    Scene scene = any_bird();
    const std::string held =
        fmt::format(R"({},{{"name":"holder","rotation":{},"scale":[3,3,3],"translation":[9,0,0],"children":[0]}})",
                    plain_bones, quarter_about_x);
    CHECK(is_near(ends_at(scene, gltf_clip(held, 0, "translation", {0, 0, 0, 0, 3, 0})), {1, 4, 0}));
}

TEST_CASE("an FBX clip in centimetres moves a glTF's bones and shapes") {
    Scene scene = gltf_bird();
    Fbx file{.mesh = ""};
    file.animate(file.add("Model", "other|hips", "LimbNode", "", 0), "Lcl Translation", "X", {{0, 0}, {4, 400}});
    file.animate(file.add("Deformer", "shapes2.spread", "BlendShapeChannel", "", 0), "DeformPercent", "DeformPercent",
                 {{0, 0}, {4, 50}});
    CHECK(is_near(ends_at(scene, replaced(file.ascii(), "\"A\",100", "\"A\",1"), tip, "a.fbx"), {3, 1, 0.25}));
    CHECK(is_near(posed(scene, scene.clips.at(0).pose_at(2), {0, 1, 0}), {2, 2, 0.5})); // `fold` stays half on.
    CHECK(scene.warnings.empty());
}

TEST_CASE("a glTF clip moves shapes by name, and warns of those that the model lacks") {
    Scene scene = any_bird();
    const std::string file = gltf_clip(R"({"name":"other","mesh":0})", 0, "weights", {0, 0, 0.75, 1},
                                       R"("meshes":[{"extras":{"targetNames":["spread","blink"]},
            "primitives":[{"attributes":{"POSITION":0},"targets":[{"POSITION":0},{"POSITION":0}]}]}],)");
    CHECK(is_near(ends_at(scene, file), {1, 1, 0.75}));
    CHECK(warns_of(scene, "lacks: 'blink'"));
}

TEST_CASE("a glTF clip whose mesh was stripped moves shapes by their order") {
    Scene scene = gltf_bird();
    CHECK(is_near(ends_at(scene, gltf_clip(R"({"name":"sheet"})", 0, "weights", {0, 0, 1, 0.25})), {1, 1, 0.25}));
}

TEST_CASE("a mesh that its node dequantises keeps its size in another file's clip") {
    Scene scene =
        gltf_triangle().scene(R"("nodes":[{"name":"hub","children":[1]},{"name":"blade","mesh":0,"scale":[7,7,7]}],
        "meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}])");
    const std::string file =
        gltf_clip(R"({"name":"hub","children":[1]},{"name":"blade"})", 0, "translation", {0, 0, 0, 0, 1, 0});
    CHECK(is_near(ends_at(scene, file), {7, 1, 0}));
}

TEST_CASE("a glTF clip that cannot move the model is refused") {
    Scene scene = gltf_bird();
    const auto is_refused = [&](std::string_view file, std::string_view words) {
        return fails_with(Fault::input, words, [&] { ends_at(scene, file); });
    };
    CHECK(is_refused(gltf_clip(R"({"name":"tail"})", 0, "scale", {1, 1, 1, 2, 2, 2}),
                     "moves 'tail'; the model has 'rig:wing'"));
    CHECK(is_refused(gltf_triangle().glb(R"("nodes":[{}])"), "no animation"));
}

TEST_CASE("the buffer beside a glTF clip is one of the bake's sources") {
    const ScratchFolder folder;
    Gltf gltf = gltf_triangle();
    gltf.add<float>("VEC3", {1, 1, 1, 2, 2, 2});
    const std::string text = gltf.text(R"("nodes":[{"name":"sheet"}],"animations":[{"samplers":[{"input":1,"output":2}],
        "channels":[{"sampler":0,"target":{"node":0,"path":"scale"}}]}])");
    put_file(folder, "clips/keys.bin", gltf.buffer);
    Scene scene = import_scene(put_file(folder, "models/sheet.fbx", Fbx().ascii()));
    import_clips(scene, put_file(folder, "clips/grow.gltf",
                                 replaced(text, "data:application/octet-stream;base64,", R"(keys.bin","name":")")));
    CHECK(scene.sources.files == std::vector<std::filesystem::path>{"../clips/keys.bin"});
    CHECK(is_near(posed(scene, scene.clips.at(0).pose_at(2), tip), {2, 0, 0}));
}
