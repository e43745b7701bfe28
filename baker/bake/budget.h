#pragma once

#include "baker/bake/options.h"
#include "formats/bake.h"

namespace wingbeat {

/// The bytes of a bake's textures, by what they hold.
struct TextureBytes {
    std::size_t animation = 0;
    std::size_t motion = 0;
    std::size_t flowmaps = 0;
    std::size_t volumes = 0;
    std::size_t cards = 0;
    std::size_t anchors = 0;

    std::size_t flow() const { return motion + flowmaps; }
    std::size_t blur() const { return volumes + cards + anchors; }
};

TextureBytes bytes_by_use(const Bake& bake);

bool exports_png(const BakeOptions& options);

/// The side to which textures are cut. A PNG is twice as high as its texture.
int largest_side(const BakeOptions& options);

/// Fails with Fault::limit, naming the cure, if the bake is past --max-bytes or --max-texture-size.
void check_budgets(const Bake& bake, const BakeOptions& options);

/// The same for --max-bytes alone, which no engine changes, so that it can be checked early.
void check_bytes(const Bake& bake, const BakeOptions& options);

} // namespace wingbeat
