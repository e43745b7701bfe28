#include "baker/blur/volume/marched_blocks.h"

#include "formats/blur_layout.h"

namespace wingbeat {

MarchedBlocks find_marched_blocks(gpu::Device& device, const Density& density, const Views& views) {
    const BlurVolume& volume = density.volume;
    const glm::ivec3 size = volume.voxels / 2;
    const glm::vec3 cell = volume.box.size() / glm::vec3(size);
    std::vector<glm::vec4> centres;
    for (const std::uint32_t index : occupied_cells(density))
        centres.emplace_back(volume.box.min + cell * (glm::vec3(cell_at(size, index)) + 0.5F), 1);

    constexpr int across = view_side / 4, down = view_side / 2;
    std::vector<std::uint32_t> blocks, starts;
    for (std::uint32_t index = 0; index < view_count; ++index) {
        const FitView& view = views.cameras[index];
        // A cell's own corrections are filtered from the pixels around it.
        const glm::vec2 reach = 1.0F + 0.25F * glm::vec2(glm::dot(glm::abs(glm::vec3(view.across)), cell),
                                                         glm::dot(glm::abs(glm::vec3(view.down)), cell));
        std::array<std::uint32_t, down> rows{};
        for (const glm::vec4& centre : centres) {
            const glm::vec2 pixel(glm::dot(view.across, centre), glm::dot(view.down, centre));
            const glm::ivec2 low(glm::clamp(pixel - reach + 0.5F, 0.0F, view_side - 1.0F));
            const glm::ivec2 high(glm::clamp(pixel + reach - 0.5F, 0.0F, view_side - 1.0F));
            for (int row = low.y / 2; row <= high.y / 2; ++row)
                rows[row] |= (2U << high.x / 4) - (1U << low.x / 4);
        }
        starts.push_back(static_cast<std::uint32_t>(blocks.size()));
        for (std::uint32_t block = 0; block < across * down; ++block)
            if (rows[block / across] >> block % across & 1)
                blocks.push_back(index * across * down + block);
    }
    starts.push_back(static_cast<std::uint32_t>(blocks.size()));
    return {gpu::upload(device, blocks), starts};
}

} // namespace wingbeat
