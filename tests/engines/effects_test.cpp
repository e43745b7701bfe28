// Each engine's wind and ribbons, run on stand-ins for the engine and on the bakes of bakes.toml.

#include "formats/bake_folder.h"
#include "formats/convert.h"
#include "formats/shader_parameters.h"
#include "tests/engines/kernels.h"
#include "tests/support/catch.h"
#include "tests/support/fixture.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/packing.hpp>

#include <algorithm>
#include <random>

using namespace wingbeat;
using namespace wingbeat::test;

namespace {

/// As in effects.glsl.
struct EffectParameters {
    ClipParameters unused{}, clip{};
    FoliageParameters own{};
    glm::vec4 now{}, blow{}, gusts{}, viewpoint{}, velocity{};
    glm::mat4 to_world{1}, to_model{1};
};

struct Point {
    glm::vec4 position, normal, before, shade, more_uvs, colour;
};

/// An instance that is turned, scaled and half way through the wind's fade, in the engine's axes and units.
EffectParameters effect_parameters(const Bake& bake) {
    const Conventions conventions = conventions_of(bake.engine);
    const auto point = [&](glm::vec3 metres) { return conventions.units * conventions.axes * metres; };
    const glm::vec3 up = conventions.axes * glm::vec3(0, 1, 0), place = point({3, 1, -2});
    const glm::mat4 to_world = glm::scale(glm::rotate(glm::translate(glm::mat4(1), place), 0.7F, up), glm::vec3(1.3F));
    const float seconds = 20.125F, duration = static_cast<float>(bake.clips[0].duration);
    EffectParameters parameters{.clip = clip_parameters(bake, bake.clips[0], 0),
                                .now = {20, 0.125F, 0.0625F, duration > 0 ? std::fmod(seconds, duration) : 0},
                                .blow = {conventions.axes * glm::vec3(0.6F, 0, 0.8F), 0.9F},
                                .gusts = {0.6F, 10 * conventions.units, 5 * conventions.units, 0},
                                .viewpoint = {place + point({0, 0, 17}), 20 * conventions.units},
                                .velocity = {point({1, 0.5F, 4}), 0.5F},
                                .to_world = to_world,
                                .to_model = glm::inverse(to_world)};
    if (bake.wind)
        parameters.own = foliage_parameters(*bake.wind, up);
    if (bake.ribbons)
        std::ranges::copy(ribbon_parameters(bake.ribbons->look), parameters.own.begin());
    return parameters;
}

std::vector<Point> points_of(const Bake& bake) {
    std::vector<Point> points;
    for (std::size_t index = 0; index < bake.meshes.size(); ++index) {
        const Geometry& mesh = bake.meshes[index].geometry;
        if (bake.meshes[index].page != 0 || (bake.ribbons && std::ranges::count(bake.ribbons->meshes, index) == 0))
            continue;
        for (std::size_t i = 0; i < mesh.positions.size(); ++i)
            points.push_back({{mesh.positions[i], 1},
                              {mesh.normals[i], 0},
                              mesh.tangents[i],
                              {mesh.uv_sets.front()[i], mesh.uv_sets.back()[i]},
                              bake.ribbons ? glm::vec4(mesh.uv_sets[1][i], mesh.uv_sets[2][i]) : glm::vec4(0),
                              mesh.colour_sets.empty() ? glm::vec4(0.5F) : mesh.colour_sets.front()[i]});
    }
    return points;
}

/// Stands in for one of the ribbons' pictures, so that any mix-up of them or their UVs shows.
gpu::Texture noise(gpu::Device& device, unsigned seed) {
    std::mt19937 random(seed);
    DataTexture texture{.width = 4, .height = 4, .halves = std::vector<std::uint16_t>(64)};
    for (std::uint16_t& half : texture.halves)
        half = glm::packHalf1x16(std::uniform_real_distribution(0.2F, 1.0F)(random));
    return upload(device, texture);
}

std::vector<Point> run(gpu::Device& device, const std::vector<std::uint32_t>& kernel, const Bake& bake) {
    const std::vector<Point> points = points_of(bake);
    const gpu::Buffer buffer = gpu::upload(device, points);
    gpu::dispatch(device, {{kernel}}, {points.size()}, effect_parameters(bake),
                  {upload(device, bake.pages[0].animation), noise(device, 1), noise(device, 2), noise(device, 3),
                   noise(device, 4), buffer});
    return gpu::download<Point>(device, buffer);
}

/// A mean, so that a NaN shows.
float apart(const std::vector<Point>& a, const std::vector<Point>& b, glm::vec4 Point::*field) {
    float sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i)
        sum += glm::distance(glm::vec3(a[i].*field), glm::vec3(b.at(i).*field));
    return sum / static_cast<float>(a.size());
}

} // namespace

TEST_CASE("each engine's adapter plays the wind's three forms and ribbons as the library does") {
    Kernels kernels;
    gpu::Device device(validated());
    for (const auto& [name, subject] :
         {std::pair{"pivots", "foliage"}, {"sway", "foliage"}, {"colours", "colours"}, {"ribbons", "ribbons"}}) {
        const Bake source = read_bake(std::filesystem::path(WINGBEAT_SHIPPED) / "bakes" / name);
        const std::vector<std::uint32_t>& library = load_kernel(kernels, Engine::gltf, subject);
        for (const Engine engine : {Engine::unity, Engine::unreal, Engine::godot}) {
            INFO(fmt::format("{} in {}", name, row_of(engine).name));
            const Bake bake = as_imported(convert_bake(source, engine));
            const float metre = conventions_of(engine).units;
            const std::vector<Point> truth = run(device, library, bake);
            const std::vector<Point> played = run(device, load_kernel(kernels, engine, subject), bake);
            CHECK(apart(truth, points_of(bake), &Point::position) > 2e-3F * metre);
            CHECK(apart(played, truth, &Point::position) < 1e-5F * metre);
            CHECK(apart(played, truth, &Point::normal) < 1e-4F);
            if (bake.wind)
                CHECK(apart(played, truth, &Point::before) < 1e-5F * metre);
            // Unreal's tint is in its node graph.
            if (bake.ribbons || engine != Engine::unreal)
                CHECK(apart(played, truth, &Point::shade) < 1e-3F);
            CHECK(apart(truth, std::vector<Point>(truth.size()), &Point::shade) > 0.01F);
        }
    }
}

TEST_CASE("the engines' vertex stages fetch nothing for wind in vertex colours") {
    const Engine engine = GENERATE(Engine::unity, Engine::unreal, Engine::godot);
    Kernels kernels;
    const auto fetches = [&](std::string_view subject) {
        constexpr std::uint32_t header_words = 5, op_image_fetch = 95;
        const std::vector<std::uint32_t>& words = load_kernel(kernels, engine, subject);
        int count = 0;
        for (std::size_t at = header_words; at < words.size(); at += words[at] >> 16)
            count += static_cast<int>((words[at] & 0xFFFF) == op_image_fetch);
        return count;
    };
    CHECK(fetches("foliage") > 0);
    CHECK(fetches("colours") == 0);
}
