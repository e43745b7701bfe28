#include "baker/scene/text.h"
#include "baker/scene/texture_formats.h"
#include "formats/exr.h"
#include "tests/scene/fixtures.h"
#include "tests/support/catch.h"

#include <tiffio.h>
#include <webp/encode.h>

using namespace wingbeat;
using namespace wingbeat::test;

namespace {

/// A column of two pixels. The lower one is clear, and still has a colour.
const Bytes column{10, 20, 30, 255, 200, 100, 50, 0};

std::string webp_column(const Bytes& rgba) {
    std::uint8_t* file = nullptr;
    const std::size_t size = WebPEncodeLosslessRGBA(rgba.data(), 1, 2, 4, &file);
    std::string text(as_text({file, size}));
    WebPFree(file);
    return text;
}

/// One pixel wide and two high.
template <typename Sample>
std::string tiff_column(std::vector<Sample> samples, std::uint16_t alpha = EXTRASAMPLE_UNASSALPHA) {
    const ScratchFolder folder;
    const std::filesystem::path path = put_file(folder, "column.tif", "");
    const int width = static_cast<int>(samples.size() / 2);
    TIFF* tiff = TIFFOpen(to_utf8(path).c_str(), "w");
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, 1);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, 2);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, width);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, static_cast<int>(8 * sizeof(Sample)));
    TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, std::is_same_v<Sample, float> ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, width < 3 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB);
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_LZW);
    if (width % 2 == 0)
        TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &alpha);
    for (int y = 0; y < 2; ++y)
        TIFFWriteScanline(tiff, &samples[y * width], y, 0);
    TIFFClose(tiff);
    return std::string(as_text(read_file(path)));
}

/// A fifth of the light, then too much of it behind half an alpha.
std::string exr_column() {
    const glm::vec4 texels[] = {{0.2, 0, 1, 1}, {4, 0.1, -1, 0.5}};
    return std::string(as_text(encode_exr(texels, 1, ExrPrecision::full)));
}

Bytes decoded_pixels(std::string_view file, bool is_colour = true) {
    return decode_texture(as_bytes(file), is_colour).value_or(Image()).rgba;
}

/// Through decode_image(), as a bake's readers have only that.
Bytes pixels_of(const Scene& scene, const TextureUse& use) {
    return decode_image(scene.pictures.at(use.picture).file).value_or(Image()).rgba;
}

} // namespace

TEST_CASE("TIFF textures keep their rows' order and come out with straight alpha") {
    CHECK(decoded_pixels(tiff_column(column)) == column);
    CHECK(decoded_pixels(tiff_column(Bytes{9, 9, 9, 255, 10, 20, 51, 51}, EXTRASAMPLE_ASSOCALPHA)) ==
          Bytes{9, 9, 9, 255, 50, 100, 255, 51});
    CHECK(decoded_pixels(tiff_column<std::uint16_t>({0x3333, 0xFFFF})) == Bytes{51, 51, 51, 255, 255, 255, 255, 255});
    // A fifth of the light is 124 in sRGB.
    CHECK(decoded_pixels(tiff_column<float>({0.2F, 0, 1, 7, -1, 0})) == Bytes{124, 0, 255, 255, 255, 0, 0, 255});
    CHECK(decoded_pixels(tiff_column<float>({0.2F, 1}), false) == Bytes{51, 51, 51, 255, 255, 255, 255, 255});
}

TEST_CASE("a texture that is cut short is not decoded") {
    for (const std::string& file : {tiff_column(column), exr_column(), webp_column(column)})
        for (const std::size_t size : {std::size_t{4}, std::size_t{12}, file.size() / 2})
            CHECK(decoded_pixels(file.substr(0, size)).empty());
}

TEST_CASE("an FBX's EXR becomes sRGB as a colour, and stays linear as a normal map") {
    Fbx file;
    const int material = file.add("Material", "vane", "", "", Fbx::sheet);
    file.connect(file.add("Texture", "", "", R"(RelativeFilename: "wing.exr")", material, "DiffuseColor"), material,
                 "NormalMap");
    const ScratchFolder folder;
    put_file(folder, "wing.exr", exr_column());
    const Scene scene = import_scene(put_file(folder, "model.fbx", file.ascii()));
    CHECK(pixels_of(scene, scene.materials.at(0).base_colour_texture) == Bytes{124, 0, 255, 255, 255, 124, 0, 128});
    CHECK(pixels_of(scene, scene.materials[0].normal_texture) == Bytes{51, 0, 255, 255, 255, 51, 0, 128});
}

TEST_CASE("a glTF's WebP becomes a PNG, and wins over its fallback") {
    const Bytes pixels{10, 20, 30, 255, 200, 100, 50, 128};
    const Scene scene = gltf_triangle().scene(fmt::format(
        R"("extensionsUsed":["EXT_texture_webp"],"nodes":[{{"mesh":0}}],
        "meshes":[{{"primitives":[{{"attributes":{{"POSITION":0}},"material":0}}]}}],
        "images":[{{"uri":"data:image/webp;base64,{}"}},{{"uri":"data:image/png;base64,{}"}}],
        "textures":[{{{}"extensions":{{"EXT_texture_webp":{{"source":0}}}}}}],
        "materials":[{{"emissiveTexture":{{"index":0}}}}])",
        to_base64(webp_column(pixels)), to_base64(png_row({1, 2, 3, 4})), GENERATE("", R"("source":1,)")));
    CHECK(pixels_of(scene, scene.materials.at(0).emissive_texture) == pixels);
    CHECK(scene.warnings.empty());
}
