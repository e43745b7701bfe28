// Writes the fuzzer's first inputs into the current folder: small files that use most of what the reader knows.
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
        std::ofstream(fmt::format("{}_{}.fbx", name, form), std::ios::binary) << content;
    };
    write("ascii", fbx.ascii());
    write("narrow", fbx.binary(false));
    write("deflated", fbx.binary(true));
    fbx.version = 7700;
    write("wide", fbx.binary(false));
}

} // namespace
} // namespace wingbeat::test

int main() {
    using namespace wingbeat::test;
    write_seeds("curves", curves());
    write_seeds("deformers", deformers());
    write_seeds("surfaces", surfaces());
}
