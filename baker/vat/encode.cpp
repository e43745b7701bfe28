#include "baker/vat/encode.h"

#include "baker/gpu/compute.h"
#include "encode.comp.h"

#include <cstring>

namespace wingbeat {

constexpr std::size_t texel_bytes = 8;

PageBlocks upload_pages(const Job& job, const Layout& layout) {
    PageBlocks blocks;
    for (std::size_t page = 0; page < layout.pages.size(); ++page) {
        std::size_t slot = 0;
        for (const Rig& rig : upload_blocks(job, layout.pages[page])) {
            blocks.rigs.push_back(rig);
            blocks.places.push_back({page, slot});
            slot += rig.count;
        }
    }
    return blocks;
}

DataTexture page_texture(std::string file, std::size_t slots, std::size_t rows, int largest_side) {
    // One row of the image to each row of the animation where that fits, so that it can be read by eye.
    const auto side = static_cast<std::size_t>(largest_side);
    const std::size_t width = slots <= side && rows <= side ? slots : side;
    const std::size_t height = (slots * rows + width - 1) / width;
    return {std::move(file), static_cast<int>(width), static_cast<int>(height),
            std::vector<std::uint16_t>(4 * width * height)};
}

void store_rows(const Job& job, const gpu::Buffer& texels, std::size_t width, std::size_t first_row,
                std::size_t first_slot, const Page& page, DataTexture& texture) {
    const std::vector<std::uint64_t> rows = gpu::download<std::uint64_t>(job.device, texels);
    for (std::size_t row = 0; row < rows.size() / width; ++row)
        std::memcpy(&texture.halves[4 * ((first_row + row) * page.slots + first_slot)], &rows[row * width],
                    width * texel_bytes);
}

void encode_clip(const Job& job, const PageBlocks& blocks, const ClipPlan& plan, BakedClip& clip,
                 std::vector<Page>& pages) {
    const auto store = [&](std::size_t block, const Samples& samples, std::uint32_t first_row, std::uint32_t rows) {
        const std::size_t count = std::size_t{rows} * samples.vertices;
        const gpu::Buffer positions = gpu::create_buffer(job.device, count * texel_bytes);
        const gpu::Buffer frames = gpu::create_buffer(job.device, count * texel_bytes);
        gpu::dispatch(job.device, {shaders::encode_comp}, {count}, plan.quantisation,
                      {gpu::Texels{samples.positions}, gpu::Texels{samples.tangent_frames}, positions, frames});
        const auto [index, first_slot] = blocks.places[block];
        Page& page = pages[index];
        store_rows(job, positions, samples.vertices, clip.first_row + first_row, first_slot, page, page.positions);
        store_rows(job, frames, samples.vertices, clip.first_row + first_row, first_slot, page, page.tangent_frames);
    };
    const Measurement measurement = run_frames(job, blocks.rigs, plan.timeline, plan.quantisation, store);
    clip.origin = plan.quantisation.origin;
    clip.step = plan.quantisation.step;
    clip.error = measurement.error;
    // Widened by the error, so that the bounds also hold the source between the sub-steps.
    const glm::vec3 margin = clip.step + 0.25F * clip.error.worst;
    clip.bounds = {measurement.bounds.min - margin, measurement.bounds.max + margin};
}

} // namespace wingbeat
