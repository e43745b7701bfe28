#include "baker/bake/budget.h"

#include "base/error.h"
#include "base/units.h"

#include <algorithm>

namespace wingbeat {
namespace {

std::string cure_for(const TextureShares& shares, const BakeOptions& options) {
    if (shares.animation + shares.blur <= options.max_bytes)
        return "Give --flow off";
    if (shares.animation + shares.flow <= options.max_bytes)
        return "Give --blur off";
    if (shares.animation <= options.max_bytes)
        return "Give --flow off and --blur off";
    return fmt::format(
        "The animation alone is too large: {}raise --max-error or --max-fetches, bake fewer clips with --clip",
        options.mode == Mode::automatic ? "" : "give --mode auto, ");
}

} // namespace

TextureShares texture_shares(const Bake& bake) {
    TextureShares shares;
    for (const Page& page : bake.pages)
        shares.flow += page.motion ? page.motion->bytes() : 0;
    for (const BakedClip& clip : bake.clips) {
        for (const Flowmap& flowmap : clip.flowmaps)
            shares.flow += flowmap.texture.bytes();
        for (const BlurPart& part : clip.blur) {
            shares.blur += part.anchor.bytes();
            if (!borrows_blur(bake, part))
                shares.blur += part.volume.texture.bytes() + part.cards.texture.bytes();
        }
    }
    shares.animation = texture_bytes(bake) - shares.flow - shares.blur;
    return shares;
}

bool exports_png(const BakeOptions& options) {
    return std::ranges::count(options.exports, Export::png) > 0;
}

int largest_side(const BakeOptions& options) {
    return options.largest_texture / (exports_png(options) ? 2 : 1);
}

void check_budgets(const Bake& bake, const BakeOptions& options) {
    // All other textures are cut to fit.
    int side = 0;
    for_each_texture(bake, [&](const DataTexture& texture) {
        side = std::max({side, texture.width, texture.height * (exports_png(options) ? 2 : 1)});
    });
    if (side > options.largest_texture)
        fail(Fault::limit,
             "the blur needs a texture {0} texels long, and --max-texture-size is {1}. Give --max-texture-size {0}, or "
             "--blur off.",
             side, options.largest_texture);
    check_bytes(bake, options);
}

void check_bytes(const Bake& bake, const BakeOptions& options) {
    const TextureShares shares = texture_shares(bake);
    const std::size_t bytes = texture_bytes(bake);
    if (options.max_bytes > 0 && bytes > options.max_bytes)
        fail(Fault::limit,
             "the textures take {} (animation {}, flow and motion {}, blur {}), and --max-bytes is {}. {}, or give "
             "--max-bytes {}.",
             format_bytes(bytes), format_bytes(shares.animation), format_bytes(shares.flow), format_bytes(shares.blur),
             format_bytes(options.max_bytes), cure_for(shares, options), bytes);
}

} // namespace wingbeat
