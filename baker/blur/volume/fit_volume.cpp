#include "baker/blur/volume/fit_volume.h"

#include "baker/gpu/compute.h"
#include "correct_volume.comp.h"
#include "formats/shader_parameters.h"
#include "march_views.comp.h"

namespace wingbeat {
namespace {

/// The texels of these layers that hold anything.
std::vector<std::uint32_t> filled_texels(const std::vector<glm::vec4>& floats,
                                         std::initializer_list<std::size_t> layers) {
    const std::size_t cells = floats.size() / volume_layers;
    std::vector<std::uint32_t> filled;
    for (const std::size_t layer : layers)
        for (std::size_t texel = layer * cells; texel < (layer + 1) * cells; ++texel)
            if (floats[texel].x + floats[texel].y + floats[texel].z > 1e-6F)
                filled.push_back(static_cast<std::uint32_t>(texel));
    return filled;
}

/// A shutter for each view, as the runtime's WbWindow in xy: a whole cycle for half of them, a quarter for the rest.
std::vector<glm::vec4> choose_windows(std::uint32_t round) {
    std::vector<glm::vec4> windows;
    for (std::uint32_t view = 0; view < view_count; ++view) {
        const std::uint32_t first_pose = (view / 2 * 49 + round * 31) % poses_per_run;
        // A run's poses stand for the spans of phase around them.
        const float offset = first_phase(view % run_count) - 0.5F / poses_per_run;
        const float width = (view + round) % 2 == 0 ? 0.25F : 1;
        windows.emplace_back(static_cast<float>(first_pose) / poses_per_run + offset + width / 2, width, 0, 0);
    }
    return windows;
}

} // namespace

BlurVolume fit_volume(const Job& job, const Density& density, const Views& views) {
    constexpr std::uint32_t views_per_step = 32;
    constexpr std::uint32_t steps = 12;
    gpu::Device& device = job.device;
    BlurVolume volume = density.volume;
    // The march takes a wing either to hide the one in step with it or to add to it. A faint one rather adds.
    if (views.opacity < 0.5F)
        volume.divide = glm::vec4(0);
    const std::vector<glm::vec4> floats = gpu::download<glm::vec4>(device, density.floats);
    const gpu::Buffer strokes = gpu::upload(device, filled_texels(floats, {1, 3}));
    const gpu::Buffer colours = gpu::upload(device, filled_texels(floats, {0}));
    const gpu::Texture atlas = gpu::create_texture(device, {volume.texture.width, volume.texture.height});
    const gpu::Texture corrections = create_view_texture(job);
    const gpu::Buffer correction_texels =
        gpu::filled_buffer(device, std::size_t{8} * view_count * view_side * view_side);

    for (std::uint32_t step = 0; step < steps; ++step) {
        job.on_progress(static_cast<double>(step) / steps);
        const std::uint32_t first_view = step * views_per_step % view_count;
        const gpu::Buffer windows = gpu::upload(device, choose_windows(step));
        const struct {
            VolumeParameters volume;
            std::uint32_t first_view, end_view;
            float stroke_rate, colour_rate;
        } parameters{
            volume_parameters(volume), first_view, first_view + views_per_step,
            // Steps overshoot at first. Later ones are smaller, so that the last views do not get the last word.
            1.25F - 0.5F * static_cast<float>(step) / steps, std::min(1.0F, 3 / static_cast<float>(step + 1))};
        gpu::copy_to_texture(device, density.halves, atlas);
        gpu::dispatch(device, {shaders::march_views_comp}, {views_per_step * view_side * view_side, 8U * volume.steps},
                      parameters,
                      {gpu::Texels{views.camera_table}, gpu::Texels{windows}, atlas, views.masks,
                       gpu::Texels{views.colours}, correction_texels, views.opacities});
        gpu::copy_to_texture(device, correction_texels, corrections);
        for (const gpu::Buffer* filled : {&strokes, &colours})
            gpu::dispatch(device, {shaders::correct_volume_comp, filled == &colours},
                          {filled->bytes / 4, 4 * views_per_step}, parameters,
                          {gpu::Texels{views.camera_table}, gpu::Texels{windows}, corrections, *filled, density.floats,
                           density.halves});
    }
    volume.texture.halves = gpu::download<std::uint16_t>(device, density.halves);
    return volume;
}

} // namespace wingbeat
