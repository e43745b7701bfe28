#include "tests/scene/fixtures.h"
#include "tests/support/catch.h"
#include "tests/support/failure.h"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

using namespace wingbeat;
using namespace wingbeat::test;

namespace {

bool is_refused(std::string_view text, std::string_view words) {
    return fails_with(Fault::input, words, [&] { import_text("model.gltf", text); });
}

/// The triangle, in which only the tip has joint 1.
std::string draco_triangle() {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(1);
    const auto add = [&](draco::GeometryAttribute::Type kind, draco::DataType type, const auto& corners) {
        const int id = builder.AddAttribute(kind, static_cast<std::int8_t>(std::size(corners[0])), type);
        builder.SetAttributeValuesForFace(id, draco::FaceIndex(0), corners[0], corners[1], corners[2]);
    };
    const float positions[3][3] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    const std::uint8_t joints[3][4] = {{0}, {1}, {0}}, weights[3][4] = {{255}, {255}, {255}};
    const std::uint8_t colours[3][4] = {{51, 0, 0, 255}, {51, 0, 0, 255}, {51, 0, 0, 255}};
    add(draco::GeometryAttribute::POSITION, draco::DT_FLOAT32, positions);
    add(draco::GeometryAttribute::GENERIC, draco::DT_UINT8, joints);
    add(draco::GeometryAttribute::GENERIC, draco::DT_UINT8, weights);
    add(draco::GeometryAttribute::COLOR, draco::DT_UINT8, colours);
    draco::EncoderBuffer stream;
    draco::Encoder encoder;
    encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, 14);
    REQUIRE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &stream).ok());
    return {stream.data(), stream.size()};
}

Gltf draco_file(std::string_view stream) {
    Gltf gltf;
    gltf.add_bytes("SCALAR", 5121, stream, stream.size(), "");
    gltf.accessors = {R"({"type":"VEC3","componentType":5126,"count":3})",
                      R"({"type":"VEC4","componentType":5121,"count":3})",
                      R"({"type":"VEC4","componentType":5121,"count":3,"normalized":true})",
                      R"({"type":"SCALAR","componentType":5123,"count":3})"};
    return gltf;
}

constexpr std::string_view draco_members =
    R"("extensionsRequired":["KHR_draco_mesh_compression"],"extensionsUsed":["KHR_draco_mesh_compression"],
    "nodes":[{"mesh":0,"skin":0},{},{"translation":[0,0,2]}],"skins":[{"joints":[1,2]}],
    "meshes":[{"name":"vane","primitives":[{"attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2,"COLOR_0":2},"indices":3,
        "extensions":{"KHR_draco_mesh_compression":{"bufferView":0,
            "attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2,"COLOR_0":3}}}}]}])";

/// A file whose views lie in a second buffer that has no bytes.
struct MeshoptFile {
    Gltf gltf;
    std::size_t plain_size = 0;

    void add(std::string_view accessor, const Bytes& packed, std::size_t count, std::size_t stride,
             std::string_view mode, std::string_view filter = "NONE") {
        gltf.accessors.push_back(
            fmt::format(R"({{"bufferView":{},"count":{},{}}})", gltf.views.size(), count, accessor));
        gltf.views.push_back(fmt::format(
            R"({{"buffer":1,"byteOffset":{},"byteLength":{},{}"extensions":{{"EXT_meshopt_compression":{{"buffer":0,)"
            R"("byteOffset":{},"byteLength":{},"count":{},"byteStride":{},"mode":"{}","filter":"{}"}}}}}})",
            plain_size, count * stride, mode == "ATTRIBUTES" ? fmt::format(R"("byteStride":{},)", stride) : "",
            gltf.buffer.size(), packed.size(), count, stride, mode, filter));
        gltf.buffer.append(packed.begin(), packed.end()).append((4 - packed.size() % 4) % 4, '\0');
        plain_size += count * stride;
    }

    template <typename Number>
    void add_attribute(std::string_view accessor, const std::vector<Number>& numbers, std::size_t count,
                       std::string_view filter) {
        const std::size_t stride = sizeof(Number) * numbers.size() / count;
        Bytes packed(meshopt_encodeVertexBufferBound(count, stride));
        meshopt_encodeVertexVersion(0);
        packed.resize(meshopt_encodeVertexBuffer(packed.data(), packed.size(), numbers.data(), count, stride));
        add(accessor, packed, count, stride, "ATTRIBUTES", filter);
    }

    /// `fallback` is the members of the second buffer.
    std::string text(std::string_view fallback = R"("byteLength":999)") const {
        return replaced(gltf.text(R"("extensionsRequired":["EXT_meshopt_compression","KHR_mesh_quantization"],
            "nodes":[{"mesh":0}],"meshes":[{"primitives":[{"attributes":{"POSITION":0,"NORMAL":1},"indices":2}]}],
            "animations":[{"channels":[{"sampler":0,"target":{"node":0,"path":"rotation"}}],
                           "samplers":[{"input":3,"output":4}]}])"),
                        R"(}],"bufferViews")", fmt::format(R"(}},{{{}}}],"bufferViews")", fallback));
    }
};

/// The triangle, with normals along -Z, turning a quarter about Z. The filtered numbers are worked out by hand.
MeshoptFile meshopt_triangle(std::string_view index_mode = "TRIANGLES") {
    MeshoptFile file;
    constexpr std::uint32_t one = 0xFE000004; // 4 times 2 to the -2.
    file.add_attribute<std::uint32_t>(R"("type":"VEC3","componentType":5126)", {0, 0, 0, one, 0, 0, 0, one, 0}, 3,
                                      "EXPONENTIAL");
    file.add_attribute<std::int8_t>(R"("type":"VEC3","componentType":5120,"normalized":true)",
                                    {127, 127, 127, 0, 127, 127, 127, 0, 127, 127, 127, 0}, 3, "OCTAHEDRAL");
    const unsigned indices[] = {0, 1, 2};
    Bytes packed(100);
    meshopt_encodeIndexVersion(1);
    packed.resize(index_mode == "TRIANGLES" ? meshopt_encodeIndexBuffer(packed.data(), packed.size(), indices, 3)
                                            : meshopt_encodeIndexSequence(packed.data(), packed.size(), indices, 3));
    file.add(R"("type":"SCALAR","componentType":5125)", packed, 3, 4, index_mode);
    file.add_attribute<float>(R"("type":"SCALAR","componentType":5126)", {0, 2}, 2, "NONE");
    // X, Y and Z in units of the root of a half; then the scale, whose low bits say that W is left out.
    file.add_attribute<std::int16_t>(R"("type":"VEC4","componentType":5122,"normalized":true)",
                                     {0, 0, 0, 32767, 0, 0, 32767, 32767}, 2, "QUATERNION");
    return file;
}

} // namespace

TEST_CASE("a Draco mesh keeps its positions, skin and colours") {
    const Gltf gltf = draco_file(draco_triangle());
    const Scene scene =
        GENERATE(false, true) ? import_text("model.glb", gltf.glb(draco_members)) : gltf.scene(draco_members);
    CHECK(is_near(posed(scene, scene.rest, tip), {1, 0, 2}));
    CHECK(is_near(posed(scene, scene.rest, {0, 1, 0}), {0, 1, 0}));
    CHECK(scene.meshes.at(0).geometry.normals.at(0) == glm::vec3(0, 0, 1));
    CHECK(scene.meshes[0].geometry.colour_sets.at(0).at(0) == glm::vec4(0.2F, 0, 0, 1));
    CHECK(scene.warnings.empty());
}

TEST_CASE("bad Draco data is refused with its cause") {
    const std::string stream = draco_triangle();
    const std::string good = draco_file(stream).text(draco_members);
    CHECK(is_refused(draco_file(stream.substr(0, 20)).text(draco_members), "Draco cannot decompress mesh 'vane'"));
    CHECK(is_refused(replaced(good, R"("COLOR_0":3)", R"("COLOR_0":9)"), "lacks its COLOR_0"));
    CHECK(is_refused(replaced(good, R"("COLOR_0":3)", R"("COLOR_0":0)"), "not as wide"));
    CHECK(is_refused(replaced(good, R"(,"COLOR_0":3)", ""), "no data for its COLOR_0"));
    CHECK(is_refused(replaced(good, R"("count":3)", R"("count":190000000)"), "numbers once decompressed"));
}

TEST_CASE("meshopt's modes and filters are undone, with or without a fallback buffer") {
    const std::string text = meshopt_triangle(GENERATE("TRIANGLES", "INDICES"))
                                 .text(GENERATE(R"("byteLength":999)", R"("byteLength":999,"uri":"lost.bin",
        "extensions":{"EXT_meshopt_compression":{"fallback":true}})"));
    const Scene scene = import_text("model.gltf", GENERATE(false, true) ? text : replaced(text, "EXT_", "KHR_"));
    CHECK(scene.meshes.at(0).geometry.normals.at(0) == glm::vec3(0, 0, -1));
    CHECK(glm::distance(posed(scene, scene.clips.at(0).pose_at(2), tip), glm::dvec3(0, 1, 0)) < 1e-4);
}

TEST_CASE("a meshopt stream that is too new is read from its fallback, or refused") {
    const std::string unreadable = R"("byteStride":12,"mode":"ATTRIBUTES","filter":"EXPONENTIAL")";
    const std::string colour = R"("byteStride":4,"mode":"ATTRIBUTES","filter":"COLOR")";
    const MeshoptFile file = meshopt_triangle();
    CHECK(is_refused(replaced(file.text(), unreadable, colour), "Export it again with EXT_meshopt_compression"));

    const std::string fallback = fmt::format(R"("byteLength":44,"uri":"data:application/octet-stream;base64,{}")",
                                             to_base64(gltf_triangle().buffer));
    const Scene scene = import_text("model.gltf", replaced(file.text(fallback), unreadable, colour));
    CHECK(is_near(posed(scene, scene.rest, tip), tip));
}

TEST_CASE("bad meshopt data is refused with its cause") {
    MeshoptFile file = meshopt_triangle();
    const std::string layout = R"("count":3,"byteStride":12)";
    CHECK(is_refused(replaced(file.text(), layout, R"("count":3,"byteStride":13)"), "breaks the rules"));
    CHECK(is_refused(replaced(file.text(), layout, R"("count":90000000,"byteStride":12)"), "breaks the rules"));
    CHECK(is_refused(replaced(file.text(), layout, R"("count":900000000,"byteStride":12)"), "bytes once decompressed"));
    file.gltf.buffer[0] = 0;
    CHECK(is_refused(file.text(), "cannot decompress a buffer view"));
}
