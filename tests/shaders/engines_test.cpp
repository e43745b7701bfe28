// The HLSL, on bakes that an importer written here has handled as each engine's does.

#include "baker/export/png.h"
#include "baker/gpu/compute.h"
#include "base/image.h"
#include "formats/bake_folder.h"
#include "formats/convert.h"
#include "formats/eight_bit.h"
#include "formats/halves.h"
#include "rays.hlsl.h"
#include "rays_png.hlsl.h"
#include "tests/support/catch.h"
#include "tests/support/scratch_folder.h"
#include "tests/vat/stray.h"
#include "vertices.hlsl.h"
#include "vertices_png.hlsl.h"

#include <glm/gtc/quaternion.hpp>
#include <glm/packing.hpp>

#include <numeric>

using namespace wingbeat;
using namespace wingbeat::test;

namespace {

constexpr std::array every_engine = {Engine::gltf, Engine::unity, Engine::unreal, Engine::godot};

glm::vec3 direction_in(Engine engine, glm::vec3 v) {
    if (engine == Engine::unity)
        return {-v.x, v.y, v.z};
    return engine == Engine::unreal ? glm::vec3(v.x, v.z, v.y) : v;
}

glm::vec3 point_in(Engine engine, glm::vec3 v) {
    return (engine == Engine::unreal ? 100.0F : 1.0F) * direction_in(engine, v);
}

Bake files_for(Engine engine, const Bake& bake) {
    const ScratchFolder folder;
    write_bake(folder.path, convert_bake(bake, engine));
    return read_bake(folder.path);
}

/// Unity's row 0 is a file's last.
gpu::Texture import_texture(gpu::Device& device, const Bake& files, const DataTexture& texture, bool as_png) {
    Bytes bytes(2 * texture.halves.size());
    std::memcpy(bytes.data(), texture.halves.data(), bytes.size());
    if (texture.is_eight_bit())
        bytes = to_bytes(texture);
    else if (as_png)
        for (const Attachment& file : write_pngs(files))
            if (file.file == "png/" + texture.file.substr(0, texture.file.size() - 3) + "png")
                bytes = decode_image(file.contents).value().rgba;
    const int height = texture.height * (as_png && !texture.is_eight_bit() ? 2 : 1);
    const std::size_t row = bytes.size() / height;
    Bytes rows;
    for (int y = 0; y < height; ++y)
        std::copy_n(&bytes[row * (files.engine == Engine::unity ? height - 1 - y : y)], row, std::back_inserter(rows));
    return gpu::upload_texture(
        device, {texture.width, height, as_png || texture.is_eight_bit() ? gpu::Format::unorm : gpu::Format::half},
        std::as_bytes(std::span(rows)));
}

/// Plays the first mesh with its vertices shuffled and its lookup cut to halves, and puts them back in order.
std::vector<glm::mat4> play_in_engine(gpu::Device& device, const Bake& files, float time, bool as_png) {
    const Geometry& mesh = files.meshes[0].geometry;
    const Engine engine = files.engine;
    std::vector<std::size_t> order(mesh.positions.size());
    std::iota(order.begin(), order.end(), 0);
    std::shuffle(order.begin(), order.end(), std::mt19937(2));
    std::vector<glm::mat4> vertices;
    for (const std::size_t i : order) {
        glm::vec2 lookup = mesh.uv_sets.back()[i];
        lookup.y = engine == Engine::unity ? 1 - lookup.y : lookup.y;
        vertices.emplace_back(glm::vec4(point_in(engine, mesh.positions[i]), 1),
                              glm::vec4(direction_in(engine, mesh.normals[i]), 0),
                              glm::vec4(direction_in(engine, mesh.tangents[i]), 1),
                              glm::vec4(glm::unpackHalf2x16(glm::packHalf2x16(lookup)), 0, 0));
    }
    const struct {
        ClipParameters clip;
        float time;
    } parameters{clip_parameters(files, files.clips[0], 0), time};
    const gpu::Buffer buffer = gpu::upload(device, vertices);
    gpu::dispatch(device, {as_png ? gpu::Shader(shaders::vertices_png_hlsl) : shaders::vertices_hlsl},
                  {vertices.size()}, parameters,
                  {import_texture(device, files, files.pages[0].animation, as_png),
                   import_texture(device, files, files.pages[0].motion.value(), as_png), buffer});
    const std::vector<glm::mat4> played = gpu::download<glm::mat4>(device, buffer);
    for (std::size_t i = 0; i < order.size(); ++i)
        vertices[order[i]] = played[i];
    return vertices;
}

std::vector<glm::vec4> cast_rays(gpu::Device& device, const Bake& files, bool as_png) {
    std::mt19937 random(4);
    const auto any = [&] { return std::uniform_real_distribution(-1.0F, 1.0F)(random); };
    std::vector<glm::vec4> rays;
    for (int i = 0; i < 600; ++i) {
        const glm::vec3 through{any(), 0.6F * any(), 0.2F * any() + 0.3F},
            direction = glm::normalize(glm::vec3{any(), any(), any()});
        rays.emplace_back(point_in(files.engine, through - 4.0F * direction), 0.5F + 0.45F * any());
        rays.emplace_back(direction_in(files.engine, direction), 0.5F + 0.45F * any());
    }
    const BlurPart& part = files.clips[0].blur.at(0);
    const struct {
        VolumeParameters volume;
        CardsParameters cards;
        int anchor_width;
        float progress;
    } parameters{volume_parameters(part.volume), cards_parameters(part.cards), part.anchor.width, 0.3F};
    const gpu::Buffer buffer = gpu::upload(device, rays);
    gpu::dispatch(
        device, {as_png ? gpu::Shader(shaders::rays_png_hlsl) : shaders::rays_hlsl}, {rays.size() / 2}, parameters,
        {import_texture(device, files, part.anchor, as_png), import_texture(device, files, part.volume.texture, as_png),
         import_texture(device, files, part.cards.texture, as_png), buffer});
    return gpu::download<glm::vec4>(device, buffer);
}

/// Turns and carries a scene's first clip, so that it is alike on no two sides.
Scene askew(Scene scene, glm::dvec3 velocity) {
    scene.clips[0].pose_at = [straight = scene.clips[0].pose_at, velocity](double time) {
        Pose pose = straight(time);
        for (glm::dmat4& node : pose.nodes)
            node = moved(velocity * time) * turned(0.3, {1, 2, 3}) * node;
        return pose;
    };
    return scene;
}

} // namespace

TEST_CASE("every encoding decodes to the right place in every engine's axes, from halves and from PNGs") {
    const auto [mode, encoding, slither] = GENERATE(table<Mode, Encoding, Slither>({
        {Mode::dense, Encoding::dense, {.rings = 140}}, // More slots than one lookup row has.
        {Mode::vertex, Encoding::basis, {}},
        {Mode::bone, Encoding::bone, {.influences = 2}},
        {Mode::bone, Encoding::bone, {.squash = 0.1}},
        {Mode::bone, Encoding::bone, {.posed_rest = true}},
    }));
    const Scene scene = askew(snake(slither), {9, 2, -4});
    BakeOptions options = plain(mode);
    options.flow = true;
    options.sockets = {"bone 3"};
    Baked baked(scene, options);
    REQUIRE(baked.bake.encoding == encoding);
    constexpr float time = 0.613F;
    const Pose pose = scene.clips[0].pose_at(time);
    const std::vector<PlayedVertex> glsl = play_vertices(baked.stage, baked.bake.clips[0], time);

    for (const Engine engine : every_engine) {
        CAPTURE(static_cast<int>(engine));
        const Bake files = files_for(engine, baked.bake);
        const float metre = glm::length(point_in(engine, {1, 0, 0}));
        const std::vector<glm::mat4> played = play_in_engine(baked.device, files, time, false);
        float from_truth = 0, from_glsl = 0, turn = 0, velocity = 0;
        for (std::size_t i = 0; i < played.size(); ++i) {
            const glm::vec3 position(played[i][0]);
            const glm::vec3 truth = skinned(scene, pose, scene.meshes[0], files.meshes[0].source_vertices[i]).first;
            from_truth = std::max(from_truth, glm::distance(position, point_in(engine, truth)) / metre);
            from_glsl = std::max(from_glsl, glm::distance(position, point_in(engine, glsl[i].position)) / metre);
            turn = std::max({turn, glm::distance(glm::vec3(played[i][1]), direction_in(engine, glsl[i].normal)),
                             glm::distance(glm::vec3(played[i][2]), direction_in(engine, glsl[i].tangent))});
            velocity =
                std::max(velocity, glm::distance(glm::vec3(played[i][3]), point_in(engine, glsl[i].motion)) / metre);
        }
        CHECK(from_truth <= 0.002);
        CHECK(from_glsl <= 1e-4 * files.clips[0].error.diagonal);
        CHECK(turn < 1e-4);
        CHECK(velocity < 0.03);
        CHECK((play_in_engine(baked.device, files, time, true) == played));

        // What `pose` and `render` go through.
        const Bake imported = as_imported(files), back = convert_bake(files, Engine::gltf);
        Stage stage = set_stage(baked.device, imported);
        CHECK(glm::distance(play_vertices(stage, imported.clips[0], time).back().position, played.back()[0]) <
              1e-4 * metre);
        CHECK((back.pages[0].animation.halves == baked.bake.pages[0].animation.halves));

        const auto [place, rotation] = play_socket(stage, imported.clips[0], imported.clips[0].sockets[0], time);
        const glm::vec3 rider = glm::vec3(place) + glm::quat(rotation.w, rotation.x, rotation.y, rotation.z) *
                                                       point_in(engine, {0.3, 0, 0});
        CHECK(glm::distance(rider, point_in(engine, pose.nodes[3] * glm::dvec4(0.3, 0, 0, 1))) <
              (slither.squash > 0 ? 0.03 : 0.002) * metre);
    }
}

TEST_CASE("the blur and the flow look the same in every engine, from halves and from PNGs") {
    Baked baked(askew(flyer(), {0, 0, 1}), {.blur = {.card_columns = 12}});
    const std::vector<glm::vec4> plain_rays = cast_rays(baked.device, baked.bake, false);
    const auto difference = [&](const std::vector<glm::vec4>& rays, Engine engine, std::size_t tier) {
        float wrong = 0, total = 0;
        for (std::size_t i = tier; i < rays.size(); i += 2) {
            const glm::vec4 truth = plain_rays[i];
            wrong += std::abs(rays[i].w - truth.w) +
                     truth.w * glm::distance(glm::vec3(rays[i]), direction_in(engine, truth));
            total += truth.w;
        }
        REQUIRE(total > 5);
        return wrong / total;
    };
    for (const Engine engine : {Engine::gltf, Engine::unity, Engine::unreal}) {
        CAPTURE(static_cast<int>(engine));
        const Bake files = files_for(engine, baked.bake);
        for (const bool as_png : {false, true}) {
            const std::vector<glm::vec4> rays = cast_rays(baked.device, files, as_png);
            CHECK(difference(rays, engine, 0) < 0.02);
            CHECK(difference(rays, engine, 1) < 0.02);
        }
        // A flowmap lies on the picture, whichever way V runs, and so does the stroke.
        const DataTexture& flow = baked.bake.clips[0].flowmaps.at(1).texture;
        const std::size_t texel = std::size_t{1} * flow.width * (flow.height / 6) + flow.width * 3 / 4;
        const glm::vec4 before = read_halves(flow, texel),
                        after = read_halves(files.clips[0].flowmaps[1].texture, texel);
        CHECK(after.y == (engine == Engine::unity ? -before.y : before.y));
        CHECK(after.w == Approx(glm::length(point_in(engine, {before.w, 0, 0}))).epsilon(0.002));
    }
}
