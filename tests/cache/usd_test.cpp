#include "tests/cache/cloth.h"
#include "tests/support/failure.h"

using namespace wingbeat;
using namespace wingbeat::test;

namespace {

/// Two seconds, in metres with Y up unless `header` says otherwise.
std::string stage(std::string_view body, std::string_view header = "metersPerUnit = 1") {
    return fmt::format("#usda 1.0\n(\nstartTimeCode = 10\nendTimeCode = 30\ntimeCodesPerSecond = 10\n{}\n)\n{}\n",
                       header, body);
}

std::string usd_triangle(std::string_view more, std::string_view metadata = "") {
    return fmt::format(R"(def Mesh "sheet" ({}) {{
        int[] faceVertexCounts = [3]
        int[] faceVertexIndices = [0, 1, 2]
        point3f[] points = [(0, 0, 0), (1, 0, 0), (0, 1, 0)]
        {}
    }})",
                       metadata, more);
}

} // namespace

TEST_CASE("USD's point samples and transforms play in its units and axes") {
    const std::string body = usd_triangle(R"(
        point3f[] points.timeSamples = {10: [(0, 0, 0), (1, 0, 0), (0, 1, 0)], 30: [(0, 0, 0), (1, 0, 4), (0, 1, 0)]}
        double3 xformOp:translate.timeSamples = {10: (0, 0, 0), 30: (0, 6, 0)}
        uniform token[] xformOpOrder = ["xformOp:translate"])");
    CHECK(is_near(played(import_text("a.usda", stage(body)), 1), {1, 3, 2}));
    CHECK(is_near(played(import_text("a.usd", stage(body, "upAxis = \"Z\"")), 1), {0.01, 0.02, -0.03}));
    CHECK(fails_with(Fault::input, "topology of 'sheet' changes at frame 30,",
                     [&] { import_text("a.usda", stage(replaced(body, "(1, 0, 4), ", ""))); }));
}

TEST_CASE("USD's skeletons and blend shapes move a mesh, through its own order of joints and its in-betweens") {
    const std::string mesh = usd_triangle(R"(
        rel skel:skeleton = </rig/bones>
        uniform token[] skel:joints = ["hip/arm", "hip"]
        int[] primvars:skel:jointIndices = [1, 0, 1] (interpolation = "vertex")
        float[] primvars:skel:jointWeights = [1, 1, 1] (interpolation = "vertex")
        uniform token[] skel:blendShapes = ["curl"]
        rel skel:blendShapeTargets = </rig/sheet/curl>
        def BlendShape "curl" {
            uniform vector3f[] offsets = [(0, 0, 1)]
            uniform vector3f[] inbetweens:half = [(0, 0, 3)] (weight = 0.5)
            uniform int[] pointIndices = [1]
        })",
                                          R"(prepend apiSchemas = ["SkelBindingAPI"])");
    const std::string rig = R"(def SkelRoot "rig" {
        MESH
        def Skeleton "bones" (prepend apiSchemas = ["SkelBindingAPI"]) {
            uniform token[] joints = ["hip", "hip/arm"]
            uniform matrix4d[] bindTransforms = [((1,0,0,0),(0,1,0,0),(0,0,1,0),(0,0,0,1)), ((1,0,0,0),(0,1,0,0),(0,0,1,0),(0.5,0,0,1))]
            uniform matrix4d[] restTransforms = [((1,0,0,0),(0,1,0,0),(0,0,1,0),(0,0,0,1)), ((1,0,0,0),(0,1,0,0),(0,0,1,0),(0.5,0,0,1))]
            rel skel:animationSource = </rig/bones/wave>
            def SkelAnimation "wave" {
                uniform token[] joints = ["hip/arm"]
                float3[] translations = [(0.5, 0, 0)]
                half3[] scales = [(1, 1, 1)]
                quatf[] rotations.timeSamples = {10: [(1, 0, 0, 0)], 20: [(0.7071068, 0, 0, 0.7071068)]}
                uniform token[] blendShapes = ["other", "curl"]
                float[] blendShapeWeights.timeSamples = {10: [0, 0], 30: [0, 1]}
            }
        }
    })";
    const Scene scene = import_text("a.usda", stage(replaced(rig, "MESH", mesh)));
    CHECK(scene.warnings.empty());
    CHECK(is_near(played(scene, 1), {0.5, 0.5, 3}));
    CHECK(is_near(played(scene, 1.5), {0.5, 0.5, 2}));
}

TEST_CASE("USD's layers, visibility and materials reach the scene") {
    const ScratchFolder folder;
    const std::string mesh = usd_triangle(R"(
        token visibility.timeSamples = {10: "inherited", 20: "invisible"}
        texCoord2f[] primvars:st = [(0, 0.25)] (interpolation = "constant")
        rel material:binding = </sheet/red>
        def Material "red" {
            token outputs:surface.connect = </sheet/red/surface.outputs:surface>
            def Shader "surface" {
                uniform token info:id = "UsdPreviewSurface"
                color3f inputs:diffuseColor.connect = </sheet/red/map.outputs:rgb>
                float inputs:roughness = 0.25
                token outputs:surface
            }
            def Shader "map" {
                uniform token info:id = "UsdUVTexture"
                asset inputs:file = @red.png@
                float3 outputs:rgb
            }
        })",
                                          R"(prepend apiSchemas = ["MaterialBindingAPI"])");
    const auto shot =
        put_file(folder, "shot.usda", stage(R"(def "cloth" (references = @parts/cloth.usda@</sheet>) {})"));
    CHECK(fails_with(Fault::input, "cloth.usda", [&] { import_scene(shot); }));
    put_file(folder, "parts/cloth.usda", stage(mesh));
    put_file(folder, "parts/red.png", png_row({255, 0, 0, 255}));
    const Scene scene = import_scene(shot);
    CHECK(scene.warnings.empty());
    CHECK(std::ranges::count(scene.sources.files, "parts/cloth.usda") == 1);
    CHECK(scene.meshes[0].geometry.uv_sets.at(0)[0] == glm::vec2(0, 0.75));
    CHECK(scene.materials.at(0).roughness == 0.25F);
    CHECK(scene.materials[0].base_colour_texture.picture == 0);
    CHECK(is_near(played(scene, 0.99), tip));
    CHECK(is_near(played(scene, 1), {0.5, 0.5, 0}));
}
