// Writes the fuzzers' first inputs into fbx/ and cache/: small files that use most of what the readers know.
#include "tests/cache/writers.h"
#include "tests/scene/fixtures.h"

#include <fstream>

namespace wingbeat::test {
namespace {

Fbx curves() {
    Fbx fbx;
    fbx.settings = Fbx::property("UpAxis", "2") + Fbx::property("FrontAxis", "1") + Fbx::property("TimeMode", "6");
    fbx.sheet_properties = Fbx::property("PreRotation", "0,90,0") + Fbx::property("RotationOrder", "3");
    fbx.animate(Fbx::sheet, "Lcl Translation", "X",
                {{0, 0, Fbx::user, 1, 2},
                 {1, 2, Fbx::automatic},
                 {2, 1, Fbx::tcb, 0.5F, 0.2F},
                 {2.5, 1, Fbx::user | 0x3000000, 1, 1, 0x0D050D05},
                 {3, 5, Fbx::hold},
                 {3.5, 4, Fbx::hold_next},
                 {4, 0}});
    const int layer = fbx.add("AnimationLayer", "top", "", Fbx::properties(Fbx::property("BlendMode", "2")), Fbx::take);
    fbx.animate(Fbx::sheet, "Lcl Rotation", "Y", {{1, 0}, {2, 90}}, layer,
                "Pre-Extrapolation: { Type: M\n Repetition: 2 }\nPost-Extrapolation: { Type: R\n Repetition: -1 }\n");
    fbx.animate(Fbx::sheet, "Lcl Scaling", "Z", {{0, 1}, {2, -1}}, layer);
    fbx.animate(Fbx::sheet, "Visibility", "Visibility", {{0, 1, Fbx::hold}, {1, 0}});
    return fbx;
}

Fbx deformers() {
    Fbx fbx;
    const std::string identity = "1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1";
    const int bone = fbx.add("Model", "bone", "LimbNode", Fbx::properties(Fbx::property("InheritType", "2")), 1);
    const int skin =
        fbx.add("Deformer", "", "Skin",
                "SkinningType: \"Blend\"\n" + Fbx::array("Indexes", "0,1") + Fbx::array("BlendWeights", "0.5,1"),
                Fbx::geometry);
    fbx.connect(bone, fbx.add("Deformer", "", "Cluster",
                              Fbx::array("Indexes", "0,2") + Fbx::array("Weights", "1,0.5") +
                                  Fbx::array("Transform", identity) + Fbx::array("TransformLink", identity),
                              skin));
    const int shapes = fbx.add("Deformer", "", "BlendShape", "", Fbx::geometry);
    const int slider = fbx.add("Deformer", "smile", "BlendShapeChannel", Fbx::array("FullWeights", "40,100"), shapes);
    for (const char* name : {"half", "whole"})
        fbx.add("Geometry", name, "Shape", Fbx::array("Indexes", "1") + Fbx::array("Vertices", "0,0,1"), slider);
    fbx.animate(slider, "DeformPercent", "DeformPercent", {{0, 0}, {4, 100}});
    fbx.add("Constraint", "aim", "Aim", "", bone);
    return fbx;
}

Fbx surfaces() {
    Fbx fbx;
    const auto element = [](std::string_view kind, std::string_view mapping, std::string_view reference,
                            std::string_view arrays) {
        return fmt::format(
            "LayerElement{}: 0 {{\nMappingInformationType: \"{}\"\nReferenceInformationType: \"{}\"\n{}}}\n", kind,
            mapping, reference, arrays);
    };
    fbx.mesh += element("Normal", "ByVertice", "Direct", Fbx::array("Normals", "0,0,1,0,0,1,0,0,1")) +
                element("UV", "ByPolygonVertex", "IndexToDirect",
                        Fbx::array("UV", "0,0,1,1") + Fbx::array("UVIndex", "0,1,0")) +
                element("Color", "ByPolygon", "Direct", Fbx::array("Colors", "1,0,0,1")) +
                element("Material", "AllSame", "IndexToDirect", Fbx::array("Materials", "0"));
    const int material = fbx.add("Material", "red", "", Fbx::properties(Fbx::property("DiffuseColor", "1,0,0")), 1);
    fbx.add("Texture", "skin", "", R"(FileName: "C:\art\skin.png")", material, "DiffuseColor");
    return fbx;
}

void write_seeds(std::string_view name, Fbx fbx) {
    const auto write = [&](std::string_view form, const std::string& content) {
        std::ofstream(fmt::format("fbx/{}_{}.fbx", name, form), std::ios::binary) << content;
    };
    write("ascii", fbx.ascii());
    write("narrow", fbx.binary(false));
    write("deflated", fbx.binary(true));
    fbx.version = 7700;
    write("wide", fbx.binary(false));
}

void write_cache_seeds() {
    const PointFrames frames = {{origin, tip, {1, 1, 0}, {0, 1, 0}}, {origin, tip, {1, 1, 1}, {0, 1, 0}}};
    AbcObject mesh = abc_mesh("sheet", frames, {4}, {0, 1, 2, 3});
    const AbcProperty indices{".indices", AbcProperty::array, AbcProperty::i32, 1, {raw<int>({0, 0, 0, 0})}};
    mesh.properties[0].parts.push_back(
        {.name = "uv", .parts = {{".vals", AbcProperty::array, AbcProperty::f32, 2, {raw<float>({0, 1})}}, indices}});
    mesh.properties.push_back({"visible", AbcProperty::scalar, AbcProperty::i8, 1, {"\1", std::string(1, '\0')}});
    mesh.children = {
        {"trim",
         "schema=AbcGeom_FaceSet_v1",
         {{.name = ".faceset", .parts = {{".faces", AbcProperty::array, AbcProperty::i32, 1, {raw<int>({0})}}}}}}};
    const AbcObject copy{
        "copy", "isInstance=1", {{".instanceSource", AbcProperty::scalar, AbcProperty::text, 1, {"/arm"}}}};
    const std::string seeds[] = {
        abc_file({abc_xform("arm", {1, 2, 4}, {{0, 0, 0, 0, 0, 1, 0, 0}, {1, 2, 3, 0, 1, 0, 9, 9}}, {mesh}), copy}),
        abc_file({abc_mesh("rigid", {{origin, tip, {0, 1, 0}}, {tip, origin, {1, 1, 0}}}, {3}, {0, 1, 2})}, 1,
                 {0, 0.5}),
        pc2_file(frames),
        mdd_file(frames, {0, 1}),
        MayaCache().data(frames, 1),
        MayaCache{true, true}.data(frames, 1)};
    for (const std::string& seed : seeds)
        std::ofstream(fmt::format("cache/seed_{}", &seed - seeds), std::ios::binary) << seed;
}

} // namespace
} // namespace wingbeat::test

int main() {
    using namespace wingbeat::test;
    write_seeds("curves", curves());
    write_seeds("deformers", deformers());
    write_seeds("surfaces", surfaces());
    write_cache_seeds();
}
