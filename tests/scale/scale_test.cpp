#include "baker/bake/bake.h"
#include "baker/preview/playback.h"
#include "formats/bake_folder.h"
#include "formats/convert.h"
#include "formats/manifest.h"
#include "tests/support/catch.h"
#include "tests/support/fixture.h"
#include "tests/support/models.h"
#include "tests/support/scratch_folder.h"

#include <map>

namespace wingbeat::test {
namespace {

std::map<std::string, std::vector<std::uint16_t>> texels_of(const Bake& bake) {
    std::map<std::string, std::vector<std::uint16_t>> texels;
    for_each_texture(bake, [&](const DataTexture& texture) { texels[texture.file] = texture.halves; });
    return texels;
}

bool same_bakes(const Bake& a, const Bake& b) {
    return format_manifest(a) == format_manifest(b) && texels_of(a) == texels_of(b);
}

/// The farthest that the bake plays any vertex from where the plain skinning puts it.
double worst_error(gpu::Device& device, const Scene& scene, const Bake& bake, double time) {
    Stage stage = set_stage(device, bake);
    const std::vector<PlayedVertex> played = play_vertices(stage, bake.clips[0], time);
    const Pose pose = scene.clips[0].pose_at(time);
    double worst = 0;
    auto next = played.begin();
    for (const BakedMesh& mesh : bake.meshes)
        for (const std::uint32_t vertex : mesh.source_vertices)
            worst = std::max(worst, glm::distance(glm::dvec3((next++)->position),
                                                  skinned(scene, pose, scene.meshes[mesh.source], vertex).first));
    return worst;
}

TEST_CASE("a device with small buffers makes the same bake, and draws it the same") {
    const Mode mode = GENERATE(Mode::dense, Mode::vertex, Mode::bone);
    CAPTURE(mode);
    const Scene scene = snake({.rings = 400});
    BakeOptions options = without_blur();
    options.mode = mode;
    options.each_clip.accuracy = {.max_error = {0.004}, .substeps = 4};
    gpu::Device roomy(validated()), cramped(validated());
    cramped.limits.buffer_bytes = 512 << 10;
    const Bake whole = bake_scene(roomy, scene, options).bake, split = bake_scene(cramped, scene, options).bake;
    CHECK(same_bakes(whole, split));

    Stage roomy_stage = set_stage(roomy, whole), cramped_stage = set_stage(cramped, whole);
    const Shot shot = plain_shot({0, 0, 1}, Tier::sharp, 0.3, 0);
    CHECK((render(roomy_stage, shot) == render(cramped_stage, shot)));
}

TEST_CASE("a device with small textures gets more pages, which play as closely") {
    const Scene scene = snake({.rings = 200});
    BakeOptions options = without_blur();
    options.mode = Mode::dense;
    gpu::Device device(validated());
    device.limits.texture_size = 128;
    const Bake bake = bake_scene(device, scene, options).bake;
    CHECK(bake.pages.size() > 3);
    CHECK(worst_error(device, scene, bake, 0.37) <= bake.clips[0].error.limit);
}

TEST_CASE("pages that are written while the next are made give the same folder") {
    const Engine engine = GENERATE(Engine::gltf, Engine::unity);
    const Scene scene = snake({.rings = 1200});
    BakeOptions options = without_blur();
    options.mode = Mode::dense;
    options.engine = engine;
    options.largest_texture = 1024;
    options.each_clip.accuracy = {.fps = 200, .substeps = 1};
    gpu::Device device(validated());
    const ScratchFolder folder;
    BakeWriter writer(folder.path);
    const Bake spooled =
        bake_scene(device, scene, options, ignore_progress, [&](DataTexture& texture) { writer.spool(texture); }).bake;
    REQUIRE(spooled.pages.back().motion.value().halves.empty());
    writer.commit(spooled);
    const Bake read = read_bake(folder.path);
    CHECK(same_bakes(read, bake_scene(device, scene, options).bake));
    CHECK(worst_error(device, scene, convert_bake(read, Engine::gltf), 0.35) < 1e-4);
}

TEST_CASE("one vertex that flies far is encoded, though no sample of the vertices foresees it") {
    Scene scene;
    add_mesh(scene, add_node(scene, "sheet"), sheet({0, 0, 0}, {1, 0, 0}, {0, 1, 0}, 99, 99)).influences[4999].joint =
        1;
    add_node(scene, "stray");
    add_clip(scene, 1, [](double time) { return std::vector{moved({0.01 * time, 0, 0}), moved({0, 0, time})}; });
    BakeOptions options = without_blur();
    options.mode = Mode::dense;
    options.flow = false;
    options.each_clip.accuracy = {.fps = 4, .substeps = 1};
    gpu::Device device(validated());
    CHECK(worst_error(device, scene, bake_scene(device, scene, options).bake, 0.75) < 1e-4);
}

TEST_CASE("a heavy model's blur is measured on a stand-in, with much the same result") {
    const auto report = [](int cells) {
        Scene scene = rotor(2);
        for (Mesh& mesh : std::exchange(scene.meshes, {})) {
            const std::vector<glm::vec3>& corners = mesh.geometry.positions;
            add_mesh(scene, mesh.node,
                     sheet(corners[0], corners[8] - corners[0], corners[18] - corners[0], 4 * cells, cells));
        }
        gpu::Device device(validated());
        return bake_scene(device, scene, {.flow = false}).bake.clips.at(0).blur.at(0).measured;
    };
    const std::vector<TierReport> light = report(2), heavy = report(50);
    CHECK(heavy[0].vertices / light[0].vertices == 51 * 201 / 27);
    for (std::size_t tier = 1; tier < 3; ++tier)
        CHECK(heavy[tier].alpha_error == Approx(light[tier].alpha_error).margin(0.05));
}

TEST_CASE("the device times each shader that it runs") {
    std::map<std::string, double> seconds;
    gpu::DeviceOptions options = validated();
    options.on_shader_time = [&](const char* shader, double time) { seconds[shader] += time; };
    gpu::Device device(options);
    const Bake bake = bake_scene(device, snake(), without_blur()).bake;
    Stage stage = set_stage(device, bake);
    render(stage, plain_shot({0, 0, 1}, Tier::sharp, 0, 0));
    CHECK((seconds.at("measure.comp") > 0 && seconds.at("mesh.frag") > 0));
}

TEST_CASE("the blur's textures keep to the largest size allowed") {
    const Baked baked(flyer({.beats = 40, .bob = 0.2}), {.largest_texture = 256});
    REQUIRE(baked.bake.clips[0].blur.size() == 1);
    for_each_texture(baked.bake,
                     [](const DataTexture& texture) { CHECK(std::max(texture.width, texture.height) <= 256); });
    CHECK(baked.bake.clips[0].blur[0].measured.at(1).alpha_error < 0.25);
}

} // namespace
} // namespace wingbeat::test
