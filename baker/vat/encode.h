#pragma once

#include "baker/vat/layout.h"
#include "baker/vat/plan.h"

namespace wingbeat {

/// The slots of every page on the device, as rigs of bounded size.
struct PageBlocks {
    struct Place {
        std::size_t page = 0;
        std::size_t first_slot = 0;
    };
    std::vector<Rig> rigs;
    std::vector<Place> places;
};

PageBlocks upload_pages(const Job& job, const Layout& layout);

/// Zeroed, and at most `largest_side` texels a side.
DataTexture page_texture(std::string file, std::size_t slots, std::size_t rows, int largest_side);

/// Copies rows of packed texels, each `width` slots wide, from the device to their place in a page's texture.
void store_rows(const Job& job, const gpu::Buffer& texels, std::size_t width, std::size_t first_row,
                std::size_t first_slot, const Page& page, DataTexture& texture);

/// Writes a clip's positions and tangent frames into the pages, and fills in its range, bounds and error.
void encode_clip(const Job& job, const PageBlocks& blocks, const ClipPlan& plan, BakedClip& clip,
                 std::vector<Page>& pages);

} // namespace wingbeat
