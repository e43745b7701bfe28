// The shaders that `wingbeat shaders` writes for each engine, run on stand-ins for the engine; see build_kernels.py.

#include "formats/convert.h"
#include "formats/shader_parameters.h"
#include "tests/engines/kernels.h"
#include "tests/support/catch.h"
#include "tests/support/fixture.h"
#include "tests/support/models.h"

#include <random>

using namespace wingbeat;
using namespace wingbeat::test;

namespace {

/// As in parameters.glsl.
struct Parameters {
    ClipParameters unused{}, clip{};
    glm::vec4 playing{0.25F, 3, 0, 0.2F};
    glm::vec4 now{20, 0.121F, 1.0F / 60, 0.613F};
    glm::vec4 part{}, box_min{}, box_max{}, voxels{}, divide{}, sheets{}, eye{};
};

void add_points(const Geometry& mesh, std::vector<glm::mat4>& points) {
    for (std::size_t i = 0; i < mesh.positions.size(); ++i)
        points.emplace_back(glm::vec4(mesh.positions[i], 1), glm::vec4(mesh.normals[i], 0),
                            mesh.tangents.empty() ? glm::vec4(0) : mesh.tangents[i],
                            glm::vec4(mesh.uv_sets.front()[i], mesh.uv_sets.back()[i]));
}

/// The vertices of the meshes or the cards, or for the volume, places within the engine's cube.
std::vector<glm::mat4> points_of(const Bake& bake, std::string_view tier) {
    const Conventions conventions = conventions_of(bake.engine);
    std::vector<glm::mat4> points;
    std::mt19937 random(3);
    const auto any = [&] { return std::uniform_real_distribution(-0.5F, 0.5F)(random); };
    // A part's own space is only flipped along X, whatever the engine's mirror.
    const glm::vec3 flip(glm::determinant(conventions.axes), 1, 1);
    if (tier == "mesh")
        for (const BakedMesh& mesh : bake.meshes)
            add_points(mesh.geometry, points);
    else if (tier == "cards")
        add_points(bake.clips[0].blur.at(0).cards.mesh, points);
    else
        for (int i = 0; i < 400; ++i)
            points.emplace_back(0)[0] = {conventions.units * flip * glm::vec3{any(), any(), any()}, 1};
    return points;
}

std::vector<glm::mat4> run(gpu::Device& device, Kernels& kernels, const Bake& bake, std::string_view tier) {
    const std::vector<std::uint32_t>& kernel = load_kernel(kernels, bake.engine, tier);
    const Conventions conventions = conventions_of(bake.engine);
    const BlurPart& part = bake.clips[0].blur.at(0);
    const CardsParameters cards = cards_parameters(part.cards);
    const Parameters parameters{.clip = clip_parameters(bake, bake.clips[0], 0),
                                .part = {part.period, part.repeats, part.anchor.width, 0},
                                .box_min = {part.volume.box.min, 0},
                                .box_max = {part.volume.box.max, 0},
                                .voxels = {part.volume.voxels, part.volume.steps},
                                .divide = part.volume.divide,
                                .sheets = {cards.direction_scale, cards.columns},
                                .eye = {conventions.units * conventions.axes * glm::vec3(1, 2, 3), 1}};
    // A reversed depth of 2^-14, which is far behind the model.
    const DataTexture depth{.width = 1, .height = 1, .halves = {0x400, 0x400, 0x400, 0x400}};
    const std::vector<glm::mat4> points = points_of(bake, tier);
    const gpu::Buffer buffer = gpu::upload(device, points);
    gpu::dispatch(device, {{kernel}}, {points.size()}, parameters,
                  {upload(device, tier == "mesh" ? bake.pages[0].animation : part.anchor),
                   upload(device, tier == "cards" ? part.cards.texture : part.volume.texture), upload(device, depth),
                   buffer});
    return gpu::download<glm::mat4>(device, buffer);
}

} // namespace

TEST_CASE("each engine's adapter plays the mesh, the volume and the cards as the library does") {
    Kernels kernels;
    Baked baked(flyer({.bob = 0.1, .travel = 0.4}),
                {.each_clip = {.loop = LoopMode::on}, .blur = {.card_columns = 12}});

    for (const std::string_view tier : {"mesh", "volume", "cards"}) {
        const std::vector<glm::mat4> truth = run(baked.device, kernels, baked.bake, tier);
        for (const Engine engine : {Engine::unity, Engine::unreal, Engine::godot}) {
            CAPTURE(std::string(tier), static_cast<int>(engine));
            const Conventions conventions = conventions_of(engine);
            const std::vector<glm::mat4> points =
                run(baked.device, kernels, as_imported(convert_bake(baked.bake, engine)), tier);
            REQUIRE(points.size() == truth.size());
            // Sums, so that a NaN shows.
            float stray = 0, wrong = 0, total = 0;
            for (std::size_t i = 0; i < points.size(); ++i) {
                const auto off = [&](int column, float units) {
                    return glm::distance(conventions.axes * glm::vec3(points[i][column]) / units,
                                         glm::vec3(truth[i][column]));
                };
                stray += off(0, conventions.units);
                if (tier == "mesh" && engine != Engine::godot) // A crossfade.
                    stray += off(3, conventions.units);
                if (tier == "mesh")
                    stray += off(1, 1) + off(2, conventions.units);
                else
                    wrong += glm::distance(glm::vec4(glm::vec3(points[i][1]), points[i][0].w),
                                           glm::vec4(glm::vec3(truth[i][1]), truth[i][0].w));
                total += truth[i][0].w;
            }
            CHECK(stray / static_cast<float>(points.size()) < 1e-4);
            CHECK(total > 5);
            CHECK(wrong / total < 0.02);
        }
    }
}
