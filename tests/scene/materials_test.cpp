#include "baker/bake/choose.h"
#include "base/shown_material.h"
#include "formats/glb.h"
#include "tests/scene/fixtures.h"
#include "tests/support/catch.h"

using namespace wingbeat;
using namespace wingbeat::test;

namespace {

using Numbers = std::vector<float>;

const std::string ktx2_file = "\xABKTX 20\xBB\r\n\x1A\nand so on";

/// The triangle, twice its size, in material 0. Texture 0 is a PNG, 1 is a KTX2, and 2 is that with the PNG as
/// fallback.
Scene with_materials(std::string_view materials, std::string_view primitive = {}, std::string_view members = {}) {
    Gltf gltf = gltf_triangle();
    gltf.add<float>("VEC2", {0, 0, 0.25, 0, 0, 0.25});
    return gltf.scene(fmt::format(
        R"({}"nodes":[{{"mesh":0,"scale":[2,2,2]}}],"materials":[{}],
        "meshes":[{{"primitives":[{{{}"attributes":{{"POSITION":0,"TEXCOORD_0":2}},"material":0}}]}}],
        "images":[{{"uri":"data:image/png;base64,{}"}},{{"uri":"data:image/ktx2;base64,{}"}}],
        "textures":[{{"source":0}},{{"extensions":{{"KHR_texture_basisu":{{"source":1}}}}}},
                    {{"source":0,"extensions":{{"KHR_texture_basisu":{{"source":1}}}}}}])",
        members, materials, primitive, to_base64(png_row({10, 20, 30, 200})), to_base64(ktx2_file)));
}

/// What a bake's mesh file gives back of a scene's materials.
MeshFile stored(Scene scene, double scale = 1) {
    BakeOptions options;
    options.scale = scale;
    narrow_meshes(scene, options);
    const Mesh& mesh = scene.meshes.at(0);
    return decode_glb(
        encode_glb({{{.material = mesh.material, .geometry = mesh.geometry}}, scene.materials, scene.pictures}));
}

} // namespace

TEST_CASE("material extensions reach the mesh file, with their textures and UV sets") {
    const Scene scene = with_materials(R"({"extensions":{"KHR_materials_unlit":{},
        "KHR_materials_emissive_strength":{"emissiveStrength":5},
        "KHR_materials_sheen":{"sheenColorFactor":[0.25,0.5,7]},
        "KHR_materials_clearcoat":{"clearcoatNormalTexture":{"index":0,"texCoord":2,"scale":0.5,
            "extensions":{"KHR_texture_transform":{"rotation":1}}}}}})");
    CHECK(scene.warnings.empty());
    const MeshFile file = stored(scene);
    const Material& material = file.materials.at(0);
    CHECK(material.extensions.contains("KHR_materials_unlit"));
    CHECK(extension_factor(material, "KHR_materials_emissive_strength", "emissiveStrength", 1) == 5);
    CHECK(material.extensions.at("KHR_materials_sheen").factors.at("sheenColorFactor") == Numbers{0.25, 0.5, 1});
    const MaterialExtension& coat = material.extensions.at("KHR_materials_clearcoat");
    const TextureUse& bumps = coat.textures.at("clearcoatNormalTexture");
    CHECK(coat.normal_scale == 0.5);
    CHECK(bumps.rotation == 1);
    CHECK(bumps.uv_set == 2);
    CHECK(file.meshes.at(0).geometry.uv_sets.size() == 3);
    CHECK(file.pictures.at(bumps.picture).file == scene.pictures.at(0).file);
}

TEST_CASE("a volume's thickness follows its node's scale, and both of its lengths the bake's") {
    const Scene scene =
        with_materials(R"({"extensions":{"KHR_materials_volume":{"thicknessFactor":0.5,"attenuationDistance":4}}})");
    const auto factors = stored(scene, 3).materials.at(0).extensions.at("KHR_materials_volume").factors;
    CHECK(factors.at("thicknessFactor").at(0) == Approx(3));
    CHECK(factors.at("attenuationDistance").at(0) == Approx(12));
}

TEST_CASE("specular-glossiness becomes a roughness texture and a specular colour") {
    const MeshFile file = stored(with_materials(R"({"extensions":{"KHR_materials_pbrSpecularGlossiness":{
        "specularFactor":[1,0.5,0],"glossinessFactor":0.5,"specularGlossinessTexture":{"index":0}}}})"));
    const Material& material = file.materials.at(0);
    const auto pixel = [&](const TextureUse& use) {
        return decode_image(file.pictures.at(use.picture).file).value_or(Image()).rgba;
    };
    CHECK(material.metallic == 0);
    CHECK(material.roughness == 1);
    CHECK(pixel(material.metallic_roughness_texture).at(1) == 255 - 200 / 2);
    const MaterialExtension& specular = material.extensions.at("KHR_materials_specular");
    CHECK(specular.factors.at("specularColorFactor") == Numbers{1, 0.5, 0});
    CHECK(pixel(specular.textures.at("specularColorTexture")) == Bytes{10, 20, 30, 200});
    CHECK(material.extensions.size() == 2);
}

TEST_CASE("material variants reach the mesh file, and take no material's number") {
    const MeshFile file = stored(with_materials(
        R"({"name":"plain"},{"name":"unused"},{"name":"white","emissiveTexture":{"index":0,"texCoord":1}})",
        R"("extensions":{"KHR_materials_variants":{"mappings":[{"material":2,"variants":[1]}]}},)",
        R"("extensions":{"KHR_materials_variants":{"variants":[{"name":"summer"},{"name":"winter"}]}},)"));
    REQUIRE(file.materials.size() == 1);
    CHECK(file.materials[0].name == "plain");
    REQUIRE(file.materials[0].variants.size() == 1);
    const Material& winter = file.materials[0].variants[0];
    CHECK(winter.variant == "winter");
    CHECK(winter.name == "white");
    CHECK(winter.emissive_texture.picture == 0);
    CHECK(file.meshes.at(0).geometry.uv_sets.size() == 2);
}

TEST_CASE("a KTX2 texture gives way to its fallback, or is passed through with a warning") {
    const Scene with_fallback = with_materials(R"({"emissiveTexture":{"index":2}})");
    CHECK(with_fallback.pictures.at(0).file.at(1) == 'P');
    CHECK(with_fallback.warnings.empty());

    const Scene alone = with_materials(R"({"emissiveTexture":{"index":1}})");
    CHECK(warns_of(alone, "'render'"));
    const MeshFile file = stored(alone);
    CHECK(
        std::ranges::equal(file.pictures.at(file.materials.at(0).emissive_texture.picture).file, as_bytes(ktx2_file)));
}

TEST_CASE("transmission is shown as alpha, but not in metal or where a cut has removed the surface") {
    Material material{.base_colour = {1, 1, 1, 0.6}, .metallic = 1};
    material.extensions["KHR_materials_transmission"].factors["transmissionFactor"] = {1};
    CHECK(shown_alpha_mode(material) == AlphaMode::opaque);
    material.metallic = 0;
    CHECK(shown_alpha_mode(material) == AlphaMode::blend);
    CHECK(shown_colour(material).a == 0.25); // An opaque material's own alpha means nothing.

    const Picture pictures[] = {{"colour", encode_png({3, 1, {1, 2, 3, 255, 4, 5, 6, 255, 7, 8, 9, 100}})},
                                {"metal", encode_png({3, 1, {0, 0, 0, 255, 0, 0, 255, 255, 0, 0, 0, 255}})}};
    material.alpha_mode = AlphaMode::mask;
    material.metallic = 1;
    material.base_colour_texture.picture = 0;
    material.metallic_roughness_texture.picture = 1;
    CHECK(shown_colour(material).a == 1);
    CHECK(shown_picture(material, pictures).value_or(Image()).rgba == Bytes{1, 2, 3, 64, 4, 5, 6, 255, 7, 8, 9, 0});
}

TEST_CASE("what a material loses is named") {
    const Scene scene =
        with_materials(R"({"name":"vane","extensions":{"ACME_fur":{"length":2},"KHR_materials_ior":{"ior":"high"}}})",
                       "", R"("extensionsUsed":["ACME_physics","KHR_lights_punctual"],)");
    CHECK(warns_of(scene, "ACME_fur"));
    CHECK(warns_of(scene, "ACME_physics"));
    CHECK(warns_of(scene, "'ior' of KHR_materials_ior is left out of material 'vane'"));
    CHECK(scene.warnings.size() == 3);
}

TEST_CASE("quantised UVs are put back where the artist had them") {
    const Scene scene = with_materials(
        R"({"emissiveTexture":{"index":0,"extensions":{"KHR_texture_transform":{"offset":[0.5,0],"scale":[2,4]}}}})",
        "", R"("extensionsUsed":["KHR_mesh_quantization"],)");
    CHECK(scene.meshes.at(0).geometry.uv_sets.at(0) == std::vector<glm::vec2>{{0.5, 0}, {1, 0}, {0.5, 1}});
    CHECK(scene.materials.at(0).emissive_texture.scale == glm::vec2(1));
}
