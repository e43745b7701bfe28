#include "base/image.h"
#include "tests/scene/fixtures.h"
#include "tests/support/catch.h"

#include <glm/geometric.hpp>

using namespace wingbeat;
using namespace wingbeat::test;

namespace {

/// Two squares side by side in the XY plane, which share the edge at x = 1.
Fbx two_squares() {
    return {.mesh = Fbx::array("Vertices", "0,0,0,1,0,0,2,0,0,0,1,0,1,1,0,2,1,0") +
                    Fbx::array("PolygonVertexIndex", "0,1,4,-4,1,2,5,-5")};
}

std::string element(std::string_view kind, std::string_view mapping, std::string_view body) {
    return fmt::format("LayerElement{}: 0 {{ MappingInformationType: \"{}\"\n{} }}\n", kind, mapping, body);
}

int add_texture(Fbx& file, int material, std::string_view slot, std::string_view path,
                std::string_view properties = {}) {
    return file.add("Texture", "", "", fmt::format("RelativeFilename: \"{}\"\n{}", path, Fbx::properties(properties)),
                    material, slot);
}

Bytes base_colour_pixels(const Scene& scene) {
    return decode_image(scene.pictures.at(scene.materials.at(0).base_colour_texture.picture).file)
        .value_or(Image())
        .rgba;
}

} // namespace

TEST_CASE("corners weld unless a hard edge parts them") {
    Fbx file = two_squares();
    CHECK(file.scene().meshes.at(0).geometry.positions.size() == 6);
    file.mesh += element("Normal", "ByPolygon", Fbx::array("Normals", "0,0,2,0.6,0,0.8"));
    const Geometry geometry = file.scene().meshes.at(0).geometry;
    REQUIRE(geometry.positions.size() == 8);
    CHECK(geometry.indices.size() == 12);
    CHECK(is_near(geometry.normals.front(), {0, 0, 1}));
    CHECK(is_near(geometry.normals.back(), {0.6, 0, 0.8}));
    for (std::size_t vertex = 0; vertex < 8; ++vertex) {
        CHECK(glm::length(glm::vec3(geometry.tangents[vertex])) == Approx(1));
        CHECK(glm::dot(glm::vec3(geometry.tangents[vertex]), geometry.normals[vertex]) == Approx(0).margin(1e-6));
    }
}

TEST_CASE("a face that folds inwards keeps its outline, whichever corner it starts from") {
    // A dart of area 2, and a notched square of area 12.
    const std::string points = Fbx::array("Vertices", "0,0,0,2,1,0,4,0,0,2,2,0,4,4,0,0,4,0");
    const std::pair<const char*, double> faces[] = {{"0,1,2,-4", 2}, {"1,2,3,-1", 2},    {"2,3,0,-2", 2},
                                                    {"3,0,1,-3", 2}, {"0,3,2,4,-6", 12}, {"0,1,2,-4,0,3,2,4,-6", 14}};
    for (const auto& [corners, expected] : faces) {
        const Geometry geometry =
            Fbx{.mesh = points + Fbx::array("PolygonVertexIndex", corners)}.scene().meshes.at(0).geometry;
        double area = 0;
        for (std::size_t first = 0; first < geometry.indices.size(); first += 3) {
            const auto at = [&](std::size_t corner) { return geometry.positions[geometry.indices[first + corner]]; };
            area += glm::length(glm::cross(at(1) - at(0), at(2) - at(0))) / 2;
        }
        CHECK(area == Approx(expected));
    }
}

TEST_CASE("points in one place stay apart if they move apart") {
    Fbx file{.mesh = Fbx::array("Vertices", "0,0,0,1,0,0,0,1,0,1,0,0,1,1,0,0,1,0") +
                     Fbx::array("PolygonVertexIndex", "0,1,-3,3,4,-6")};
    CHECK(file.scene().meshes.at(0).geometry.positions.size() == 4);
    const int skin = file.add("Deformer", "", "Skin", "", Fbx::geometry);
    file.add("Model", "bone", "LimbNode", "",
             file.add("Deformer", "", "Cluster", Fbx::array("Indexes", "3") + Fbx::array("Weights", "1"), skin));
    CHECK(file.scene().meshes.at(0).geometry.positions.size() == 5);
}

TEST_CASE("tangents follow the normal map's UV set, and split where it is mirrored") {
    Fbx file = two_squares();
    file.mesh += element("UV", "ByVertice", "Name: \"turned\"\n" + Fbx::array("UV", "0,0,0,1,0,2,1,0,1,1,1,2")) +
                 element("UV", "ByPolygonVertex",
                         "Name: \"mirrored\"\n" + Fbx::array("UV", "0,0,1,0,1,1,0,1") +
                             Fbx::array("UVIndex", "0,1,2,3,1,0,3,2")) +
                 element("Color", "AllSame", Fbx::array("Colors", "1,0.5,0,1"));
    add_texture(file, file.add("Material", "skin", "", "", Fbx::sheet), "NormalMap", "bumps.png",
                Fbx::property("UVSet", "\"mirrored\""));
    const ScratchFolder folder;
    put_file(folder, "bumps.png", png_row({128, 128, 255, 255}));
    const Scene scene = import_scene(put_file(folder, "model.fbx", file.ascii()));
    CHECK(scene.materials.at(0).normal_texture.uv_set == 1);

    const Geometry& geometry = scene.meshes.at(0).geometry;
    REQUIRE(geometry.positions.size() == 8);
    CHECK(geometry.colour_sets == std::vector(1, std::vector(8, glm::vec4(1, 0.5, 0, 1))));
    for (std::size_t corner = 0; corner < 12; ++corner) {
        const std::uint32_t vertex = geometry.indices[corner];
        const float side = corner < 6 ? 1 : -1;
        CHECK(geometry.tangents[vertex] == glm::vec4(side, 0, 0, side));
        CHECK(geometry.uv_sets.at(1)[vertex].y == 1 - geometry.positions[vertex].y);
    }
}

TEST_CASE("each material gets its piece of a mesh, and each instance its own materials") {
    Fbx file = two_squares();
    file.mesh += element("Material", "ByPolygon", Fbx::array("Materials", "0,1"));
    file.add("Material", "red", "",
             Fbx::properties(Fbx::property("DiffuseColor", "1,0,0") + Fbx::property("DiffuseFactor", "0.5")),
             Fbx::sheet);
    file.add("Material", "glass", "", Fbx::properties(Fbx::property("Opacity", "0.25")), Fbx::sheet);
    file.connect(Fbx::geometry, file.add("Model", "copy", "Mesh", "", 0));
    const Scene scene = file.scene();
    REQUIRE(scene.meshes.size() == 3);
    const auto material = [&](std::size_t mesh) { return scene.materials.at(scene.meshes[mesh].material); };
    CHECK(scene.meshes[1].name == "sheet");
    CHECK(material(0).base_colour == glm::vec4(0.5, 0, 0, 1));
    CHECK(material(1).name == "glass");
    CHECK(material(1).base_colour.a == 0.25);
    CHECK(material(1).alpha_mode == AlphaMode::blend);
    CHECK(material(2).name == "default");
    CHECK(scene.meshes[2].geometry.indices.size() == 12);
}

TEST_CASE("an FBX texture is found") {
    Fbx file;
    const int material = file.add("Material", "skin", "", "", Fbx::sheet);
    const Bytes pixel{10, 20, 30, 255};
    const ScratchFolder folder;
    const auto import_file = [&](bool binary) {
        return import_scene(put_file(folder, "my bird.fbx", binary ? file.binary(true) : file.ascii()));
    };
    const int texture = add_texture(file, material, "DiffuseColor", R"(C:\Users\Zoë\Maps\Wing.TGA)",
                                    Fbx::property("WrapModeU", "1") + Fbx::property("Scaling", "2,3,1"));
    SECTION("embedded") {
        file.add("Video", "", "Clip", "Content: ,\n\"" + to_base64(png_row(pixel)) + "\"", texture);
        const Scene scene = import_file(GENERATE(false, true));
        CHECK(base_colour_pixels(scene) == pixel);
        const TextureUse& use = scene.materials[0].base_colour_texture;
        CHECK(use.wrap_u == Wrap::clamp);
        CHECK(use.scale == glm::vec2(2, 3));
        CHECK(use.offset == glm::vec2(0, -2));
    }
    SECTION("near the model, in any case, and converted to PNG") {
        const std::string tga("\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x18\0\x1E\x14\x0A", 21);
        put_file(folder, GENERATE("wing.tga", "maps/Wing.tga", "my bird.fbm/Wing.TGA", "Textures/Wing.TGA"), tga);
        const Scene scene = import_file(false);
        CHECK(base_colour_pixels(scene) == pixel);
        CHECK(scene.pictures[0].file[1] == 'P');
        CHECK(scene.warnings.empty());
    }
    SECTION("or is a warning") {
        CHECK(warns_of(import_file(false), "Wing.TGA' is missing"));
        put_file(folder, "Wing.TGA", "not a picture");
        CHECK(warns_of(import_file(false), "Save it as a PNG"));
    }
}

TEST_CASE("an opacity map becomes the base colour's alpha") {
    const auto [grey, mode] = GENERATE(table<std::uint8_t, AlphaMode>({{0, AlphaMode::mask}, {128, AlphaMode::blend}}));
    Fbx file;
    const int material = file.add("Material", "vane", "", "", Fbx::sheet);
    add_texture(file, material, "DiffuseColor", "colour.png");
    add_texture(file, material, GENERATE("TransparentColor", "TransparencyFactor"), "opacity.png");
    const ScratchFolder folder;
    put_file(folder, "colour.png", png_row({1, 2, 3, 255}));
    put_file(folder, "opacity.png", png_row({255, 255, 255, 255, grey, grey, grey, 255}));
    const Scene scene = import_scene(put_file(folder, "model.fbx", file.ascii()));
    CHECK(base_colour_pixels(scene) == Bytes{1, 2, 3, 255, 1, 2, 3, grey});
    CHECK(scene.materials[0].alpha_mode == mode);
    CHECK(scene.pictures.size() == 1);
}
