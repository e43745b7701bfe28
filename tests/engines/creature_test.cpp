// Bakes the creature that unity_test.py and unreal_test.py import, and writes the true answers beside it.

#include "base/files.h"
#include "formats/bake_folder.h"
#include "formats/convert.h"
#include "tests/support/catch.h"
#include "tests/support/fixture.h"
#include "tests/support/models.h"

#include <fmt/format.h>

using namespace wingbeat;
using namespace wingbeat::test;

namespace {

const TextureUse turned_map{.picture = 0,
                            .uv_set = 1,
                            .wrap_u = Wrap::clamp,
                            .wrap_v = Wrap::mirror,
                            .offset = {0.1F, 0.2F},
                            .rotation = 0.5F,
                            .scale = {2, 3}};

/// The body gets all that a material can have, and the wings are unlit.
void dress(Bake& bake) {
    bake.pictures = {{"paint", read_file(WINGBEAT_SHIPPED "/bakes/ribbons/ribbon-fade.png")}};
    const TextureUse plain{.picture = 0};
    bake.materials.at(0) = {.metallic = 0.9F,
                            .roughness = 0.4F,
                            .emissive = {1, 0.5F, 0},
                            .normal_scale = 0.5F,
                            .occlusion_strength = 0.7F,
                            .alpha_mode = AlphaMode::blend,
                            .base_colour_texture = plain,
                            .metallic_roughness_texture = plain,
                            .normal_texture = plain,
                            .occlusion_texture = plain,
                            .emissive_texture = turned_map};
    bake.materials[0].extensions["KHR_materials_emissive_strength"].factors["emissiveStrength"] = {3};
    for (Material& wing : std::span(bake.materials).subspan(1)) {
        wing.double_sided = true;
        wing.extensions["KHR_materials_unlit"] = {};
    }
}

/// A time, and where a point that rides the socket is then, on each line.
std::string riders(const Scene& scene, const Conventions& conventions) {
    std::string lines;
    for (const double time : {0.0, 0.013, 0.41, 0.777}) {
        const glm::vec3 rider = conventions.units * conventions.axes *
                                glm::vec3(scene.clips[0].pose_at(time).nodes[1] * glm::dvec4(0.3, 0.1, 0, 1));
        lines += fmt::format("{} {} {} {}\n", time, rider.x, rider.y, rider.z);
    }
    return lines;
}

} // namespace

TEST_CASE("a creature with a blur, a second clip, a socket and LODs is baked for the engines' scripts") {
    Scene scene = flyer({.beats = 5, .bob = 0.1, .travel = 0.4});
    add_clip(scene, 2, [](double time) {
        return std::vector{moved({0, 0.1 * time, 0}), moved({0.08, 0, 0.1}), moved({-0.08, 0, 0.1})};
    });
    scene.clips[1].name = "glide";
    for (Mesh& mesh : scene.meshes)
        mesh.geometry.uv_sets.push_back(mesh.geometry.uv_sets.at(0));
    BakeOptions options{.blur = {.card_columns = 12}, .lods = 2, .sockets = {"left 0"}};
    Baked baked(scene, options);
    REQUIRE(baked.bake.clips.at(0).blur.size() == 1);
    REQUIRE(baked.bake.clips.at(1).blur.empty());
    REQUIRE(baked.bake.lods.size() == 2);
    dress(baked.bake);

    for (const Engine engine : {Engine::unity, Engine::unreal}) {
        const std::filesystem::path folder = fmt::format("{}/{}-bake", WINGBEAT_SHIPPED, row_of(engine).name);
        const Bake bake = convert_bake(baked.bake, engine);
        std::filesystem::remove_all(folder);
        write_bake(folder, bake);
        const auto write_halves = [&](const std::string& file, const DataTexture& texture) {
            const auto* first = reinterpret_cast<const std::uint8_t*>(texture.halves.data());
            write_file(folder / (file + ".halves"), std::span(first, 2 * texture.halves.size()));
        };
        write_halves("animation-0.exr", bake.pages[0].animation);
        write_halves("anchor-0-0.exr", bake.clips[0].blur[0].anchor);
        write_file(folder / "riders.txt", as_bytes(riders(scene, conventions_of(engine))));
        const glm::vec2 uv = transformed_uv(turned_map, {0.3F, 0.9F});
        write_file(folder / "uvs.txt", as_bytes(fmt::format("0.3 0.9 {} {}\n", uv.x, uv.y)));
    }
}
