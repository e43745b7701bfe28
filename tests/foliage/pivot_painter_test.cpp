#include "baker/bake/bake_wind.h"
#include "baker/export/pivot_painter.h"
#include "base/image.h"
#include "tests/export/readers.h"
#include "tests/foliage/plants.h"
#include "tests/support/catch.h"
#include "tests/support/failure.h"
#include "tests/support/fixture.h"

#include <Imath/half.h>

namespace wingbeat::test {
namespace {

Texture read_png(const Bytes& file) {
    const Image image = decode_image(file).value();
    Texture texture{image.width, image.height};
    for (auto byte = image.rgba.begin(); byte != image.rgba.end(); byte += 4)
        texture.texels.push_back(glm::vec4(byte[0], byte[1], byte[2], byte[3]) / 255.0F);
    return texture;
}

/// As Unreal's material functions read the textures, but back in metres with +Y up.
std::vector<Element> decode(const Texture& pivots, const Texture& axes) {
    std::vector<Element> elements;
    for (std::size_t index = 0; index < pivots.texels.size() && pivots.texels[index].a != 0; ++index) {
        const glm::vec4 pivot = pivots.texels[index], axis = axes.texels[index];
        const int parent = Imath::half(pivot.a).bits() - 1024;
        elements.push_back({.pivot = glm::vec3(pivot.x, pivot.z, pivot.y) / 100.0F,
                            .axis = 2.0F * glm::vec3(axis.x, axis.z, axis.y) - 1.0F,
                            .length = std::max(8.0F, 2048 * axis.a) / 100,
                            .parent = parent == static_cast<int>(index) ? -1 : parent});
    }
    return elements;
}

TEST_CASE("Pivot Painter's textures and UVs decode to the tree that was grown") {
    const Grown grown = tree({.children = {9, 4, 5}});
    gpu::Device device(validated());
    const std::vector<Attachment> files =
        bake_wind(device, grown.scene, {.name = "elm", .exports = {Export::pivot_painter}}).bake.attachments;
    const Texture pivots = read_texture(contents_of(files, "pivot-painter/elm_PivotPos_ParentIndex.exr"));
    const Texture axes = read_png(contents_of(files, "pivot-painter/elm_XVector_XExtent.png"));
    REQUIRE((pivots.halves && pivots.width == axes.width && pivots.height == axes.height));
    const std::vector<Element> decoded = decode(pivots, axes);
    CHECK(share_right(decoded, grown.elements) >= 0.99);
    CHECK(decoded[0].length == Approx(6).margin(0.1));

    // Every vertex lies along the element that its UV names.
    const ImportedMesh mesh = read_meshes(contents_of(files, "pivot-painter/elm.fbx"), "fbx").at(0);
    CHECK(mesh.centimetres_a_unit == 1);
    for (const ImportedVertex& vertex : mesh.vertices) {
        const glm::vec2 texel =
            glm::vec2(vertex.uvs[1].x, 1 - vertex.uvs[1].y) * glm::vec2(pivots.width, pivots.height);
        REQUIRE(glm::fract(texel) == glm::vec2(0.5F));
        const Element& element = decoded.at(static_cast<int>(texel.y) * pivots.width + static_cast<int>(texel.x));
        const glm::vec3 arm = vertex.position / 100.0F - element.pivot;
        REQUIRE(glm::length(arm) < 1.1 * element.length + 0.05);
        REQUIRE(glm::length(glm::cross(arm, element.axis)) < 0.35 * element.length);
    }

    std::vector<Element> listed;
    const nlohmann::json json = read_json(contents_of(files, "hierarchy.json"));
    const auto vector = [](const nlohmann::json& list) {
        return glm::vec3(list[0].get<float>(), list[1].get<float>(), list[2].get<float>());
    };
    for (const nlohmann::json& element : json.at("elements"))
        listed.push_back(
            {vector(element.at("pivot")), vector(element.at("axis")), element.at("length"), element.at("parent")});
    CHECK(share_right(listed, grown.elements) >= 0.99);

    // The picture has every level's colour in it.
    std::array<int, 4> pixels{};
    for (const glm::vec4& pixel : read_png(contents_of(files, "hierarchy.png")).texels) {
        pixels[0] += pixel.r > 2 * pixel.g ? 1 : 0;
        pixels[1] += std::min(pixel.r, pixel.g) > 2 * pixel.b ? 1 : 0;
        pixels[2] += pixel.b > 2 * pixel.r ? 1 : 0;
        pixels[3] += pixel.g > 1.5F * std::max(pixel.r, pixel.b) ? 1 : 0;
    }
    CHECK(std::ranges::min(pixels) > 50);
}

TEST_CASE("Pivot Painter refuses what its halves cannot hold") {
    std::vector<std::string> warnings;
    CHECK(fails_with(Fault::limit, "holds 30720 elements",
                     [&] { write_pivot_painter({}, {std::vector<Element>(30721)}, "a", warnings); }));
    CHECK(fails_with(Fault::limit, "655 m", [&] {
        write_pivot_painter({}, {{{.pivot = {700, 0, 0}}}}, "a", warnings);
    }));
}

} // namespace
} // namespace wingbeat::test
