#include "baker/blur/volume/fit_volume.h"

#include "baker/blur/volume/marched_blocks.h"
#include "baker/gpu/compute.h"
#include "correct_volume.comp.h"
#include "formats/blur_layout.h"
#include "formats/eight_bit.h"
#include "formats/shader_parameters.h"
#include "march_views.comp.h"
#include "pack_volume.comp.h"

namespace wingbeat {
namespace {

/// A dispatch of correct_volume.comp.
struct Pass {
    enum Job : std::uint32_t { voxels, cells, gaps } job;
    gpu::Buffer indices;
};

std::vector<Pass> plan_passes(gpu::Device& device, const Density& density) {
    std::vector<std::uint32_t> cells;
    std::array<std::vector<std::uint32_t>, 2> gaps;
    for (std::uint32_t index = 0; index < density.coarse.size(); ++index) {
        const glm::ivec3 at = cell_at(density.volume.voxels / 2, index);
        const CoarseCell& cell = density.coarse[index];
        (cell.colours[0].w + cell.colours[1].w > 1 ? cells : gaps.at((at.x + at.y + at.z) % 2)).push_back(index);
    }
    std::vector<Pass> passes;
    for (const auto& [job, indices] : {std::pair(Pass::voxels, occupied_cells(density)),
                                       {Pass::cells, cells},
                                       {Pass::gaps, gaps[0]},
                                       {Pass::gaps, gaps[1]}})
        if (!indices.empty())
            passes.push_back({job, gpu::upload(device, indices)});
    return passes;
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

/// The march takes a wing either to hide the one in step with it or to add to it. A faint one rather adds. With no
/// plane, W is minus the time that the wing stays for each unit of coverage, as wb_volume() reads it.
glm::vec4 divide_for(float opacity, glm::vec4 divide) {
    const bool has_plane = glm::vec3(divide) != glm::vec3(0);
    if (has_plane && opacity >= 0.5F)
        return divide;
    return {0, 0, 0, (!has_plane && divide.w < 0 ? divide.w : -1.5F) / std::max(opacity, 0.01F)};
}

void pack_volume(gpu::Device& device, const Density& density, const gpu::Buffer& amounts, const gpu::Buffer& cells,
                 const gpu::Buffer& texels) {
    const struct {
        VolumeParameters volume;
        glm::vec2 constants;
    } parameters{volume_parameters(density.volume), density.constants};
    gpu::dispatch(device, {shaders::pack_volume_comp}, {texels.bytes / 4}, parameters,
                  {amounts, gpu::Texels{cells}, texels});
}

} // namespace

BlurVolume unfitted_volume(const Job& job, const Density& density) {
    gpu::Device& device = job.device;
    BlurVolume volume = density.volume;
    volume.divide = divide_for(1, volume.divide);
    const gpu::Buffer texels =
        gpu::create_buffer(device, std::size_t{4} * volume.texture.width * volume.texture.height);
    pack_volume(device, density, gpu::upload(device, density.amounts), gpu::upload(device, density.coarse), texels);
    set_bytes(volume.texture, gpu::download<std::uint8_t>(device, texels));
    return volume;
}

BlurVolume fit_volume(const Job& job, const Density& density, const Views& views) {
    constexpr std::uint32_t views_per_step = 32;
    constexpr std::uint32_t steps = 12;
    constexpr std::uint32_t two_halves_of_one = 0x3C003C00;
    gpu::Device& device = job.device;
    BlurVolume volume = density.volume;
    volume.divide = divide_for(views.opacity, volume.divide);
    const gpu::Buffer amounts = gpu::upload(device, density.amounts), cells = gpu::upload(device, density.coarse);
    const std::vector<Pass> passes = plan_passes(device, density);
    const gpu::Texture atlas =
        gpu::create_texture(device, {volume.texture.width, volume.texture.height, gpu::Format::unorm});
    const std::size_t texel_count = static_cast<std::size_t>(volume.texture.width) * volume.texture.height;
    const gpu::Buffer texels = gpu::create_buffer(device, 4 * texel_count);
    const MarchedBlocks marched = find_marched_blocks(device, density, views);
    const gpu::Texture corrections = create_view_texture(job);
    const gpu::Buffer correction_texels =
        gpu::filled_buffer(device, std::size_t{8} * view_count * view_side * view_side, two_halves_of_one);

    for (std::uint32_t step = 0;; ++step) {
        job.on_progress(static_cast<double>(step) / steps);
        const std::uint32_t first_view = step * views_per_step % view_count;
        // Steps overshoot at first. Later ones are smaller, so that the last views do not get the last word.
        const float early = 1 - static_cast<float>(step) / steps;
        const struct {
            VolumeParameters volume;
            glm::uvec2 views;
            glm::vec2 constants;
            glm::vec3 rates;
            float opacity;
            std::uint32_t first_block;
        } parameters{volume_parameters(volume),
                     {first_view, first_view + views_per_step},
                     density.constants,
                     {0.5F + 0.8F * early, 0.2F + 0.8F * early, 0.7F * (0.4F + early)},
                     views.opacity,
                     marched.starts[first_view]};
        pack_volume(device, density, amounts, cells, texels);
        if (step == steps)
            break;
        const gpu::Buffer windows = gpu::upload(device, choose_windows(step));
        gpu::copy_to_texture(device, texels, atlas);
        const std::size_t blocks = marched.starts[first_view + views_per_step] - parameters.first_block;
        gpu::dispatch(device, {shaders::march_views_comp}, {8 * blocks, 64}, parameters,
                      {gpu::Texels{views.camera_table}, gpu::Texels{windows}, atlas, views.masks,
                       gpu::Texels{views.colours}, correction_texels, views.opacities, marched.blocks});
        gpu::copy_to_texture(device, correction_texels, corrections);
        for (const Pass& pass : passes)
            gpu::dispatch(
                device, {shaders::correct_volume_comp, pass.job}, {pass.indices.bytes / 4, 10 * views_per_step},
                parameters,
                {gpu::Texels{views.camera_table}, gpu::Texels{windows}, corrections, pass.indices, amounts, cells});
    }
    set_bytes(volume.texture, gpu::download<std::uint8_t>(device, texels));
    return volume;
}

} // namespace wingbeat
