// The blur's kernels alone, with nothing drawn, so that they are tested at every vector width.

#include "baker/blur/blur.h"
#include "baker/gpu/compute.h"
#include "baker/gpu/data_texture.h"
#include "formats/shader_parameters.h"
#include "rays.hlsl.h"
#include "tests/support/catch.h"
#include "tests/support/fixture.h"
#include "tests/support/models.h"

using namespace wingbeat;
using namespace wingbeat::test;

TEST_CASE("rays marched through a rotor's volume meet its blades for their share of a turn") {
    gpu::Device device(validated());
    const Scene scene = rotor(3);
    const Job job{device, scene};
    const BlurPart part = bake_blur(job, {find_beats(job, scene.clips[0]).beats}).at(0).at(0);
    const struct {
        VolumeParameters volume;
        CardsParameters cards;
        int anchor_width;
        float progress;
    } parameters{volume_parameters(part.volume), cards_parameters(part.cards), part.anchor.width, 0.3F};

    constexpr int points = 360;
    for (const double radius : {0.4, 0.6, 0.85}) {
        std::vector<glm::vec4> rays;
        for (int i = 0; i < points; ++i)
            rays.insert(rays.end(), {{radius * std::cos(tau * i / points), radius * std::sin(tau * i / points), 4, 0},
                                     {0, 0, -1, 0}});
        const gpu::Buffer buffer = gpu::upload(device, rays);
        gpu::dispatch(device, {shaders::rays_hlsl}, {points}, parameters,
                      {gpu::upload_data(device, part.anchor), gpu::upload_data(device, part.volume.texture),
                       gpu::upload_data(device, part.cards.texture), buffer});
        rays = gpu::download<glm::vec4>(device, buffer);
        double alpha = 0;
        for (std::size_t i = 0; i < rays.size(); i += 2)
            alpha += rays[i].w / points;
        CHECK(alpha == Approx(3 * 2 * std::asin(0.1 / radius) / tau).epsilon(0.04));
    }
}
