#include "baker/preview/instants.h"

#include "add_tiles.comp.h"
#include "baker/gpu/compute.h"
#include "baker/preview/draws.h"

#include <algorithm>
#include <numeric>

namespace wingbeat {

Pixels render_instants(Stage& stage, const Shot& shot, const Poser& poser, std::span<const double> times) {
    gpu::Device& device = stage.device;
    const auto size = static_cast<std::size_t>(shot.size);
    const gpu::Buffer sum = gpu::filled_buffer(device, sizeof(glm::vec4) * size * size);
    std::vector<std::uint32_t> meshes(stage.bake.meshes.size());
    std::iota(meshes.begin(), meshes.end(), 0U);
    const bool blends = std::ranges::any_of(meshes, [&](std::uint32_t mesh) { return is_blended(stage.bake, mesh); });
    const View view{stage, shot, view_projection(shot.camera, stage.bake.clips[shot.clip].bounds, glm::dvec2(0))};

    constexpr std::size_t most_tiles = 32;
    const std::size_t batch =
        std::min({poser.most_times, most_tiles, std::max<std::size_t>(device.limits.texture_size / size, 1)});
    for (std::size_t first = 0; first < times.size(); first += batch) {
        const std::size_t tiles = std::min(batch, times.size() - first);
        const PosedVertices vertices = poser.pose(times.subspan(first, tiles), shot.time);
        const Posed posed{.meshes = meshes, .instants = &vertices};
        const auto create_target = [&] {
            return gpu::create_target(device, shot.size, static_cast<int>(tiles * size));
        };
        std::vector<gpu::Draw> draws;
        draw_solids(view, posed, draws);
        draw_see_through(view, posed, blends ? create_target() : gpu::Target(), draws);
        const gpu::Target target = create_target();
        gpu::render_pass(device, target, draws);
        const struct {
            std::uint32_t size, tiles;
            float weight;
        } parameters{static_cast<std::uint32_t>(size), static_cast<std::uint32_t>(tiles),
                     shot.count_fragments ? 1 : 1 / static_cast<float>(times.size())};
        gpu::dispatch(device, {shaders::add_tiles_comp}, {size * size, tiles}, parameters, {target.colour, sum});
    }
    return gpu::download<glm::vec4>(device, sum);
}

} // namespace wingbeat
