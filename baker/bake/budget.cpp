#include "baker/bake/budget.h"

#include "base/error.h"
#include "base/units.h"

#include <algorithm>

namespace wingbeat {
namespace {

std::string cure_for(const TextureBytes& uses, const BakeOptions& options) {
    if (uses.animation + uses.blur() <= options.max_bytes)
        return "Give --flow off";
    if (uses.animation + uses.flow() <= options.max_bytes)
        return "Lower --blur-bytes, or give --blur off";
    if (uses.animation <= options.max_bytes)
        return "Give --flow off and --blur off";
    return fmt::format(
        "The animation alone is too large: {}raise --max-error or --max-fetches, bake fewer clips with --clip",
        options.mode == Mode::automatic ? "" : "give --mode auto, ");
}

} // namespace

TextureBytes bytes_by_use(const Bake& bake) {
    TextureBytes uses;
    for (const Page& page : bake.pages)
        uses.motion += page.motion ? page.motion->bytes() : 0;
    for (const BakedClip& clip : bake.clips) {
        for (const Flowmap& flowmap : clip.flowmaps)
            uses.flowmaps += flowmap.texture.bytes();
        for (const BlurPart& part : clip.blur) {
            uses.anchors += part.anchor.bytes();
            if (borrows_blur(bake, part))
                continue;
            uses.volumes += part.volume.texture.bytes();
            uses.cards += part.cards.texture.bytes();
        }
    }
    uses.animation = texture_bytes(bake) - uses.flow() - uses.blur();
    return uses;
}

bool exports_png(const BakeOptions& options) {
    return std::ranges::count(options.exports, Export::png) > 0;
}

int largest_side(const BakeOptions& options) {
    return options.largest_texture / (exports_png(options) ? 2 : 1);
}

void check_budgets(const Bake& bake, const BakeOptions& options) {
    // Every texture is cut to fit, but the cards of many wings need a few rows each.
    int side = 0;
    for_each_texture(bake, [&](const DataTexture& texture) {
        side =
            std::max({side, texture.width, texture.height * (exports_png(options) && !texture.is_eight_bit() ? 2 : 1)});
    });
    if (side > options.largest_texture)
        fail(Fault::limit,
             "the blur needs a texture {0} texels long, and --max-texture-size is {1}. Give --max-texture-size {0}, or "
             "--blur off.",
             side, options.largest_texture);
    check_bytes(bake, options);
}

void check_bytes(const Bake& bake, const BakeOptions& options) {
    const TextureBytes uses = bytes_by_use(bake);
    const std::size_t bytes = texture_bytes(bake);
    if (options.max_bytes > 0 && bytes > options.max_bytes)
        fail(Fault::limit,
             "the textures take {} (animation {}, flow and motion {}, blur {}), and --max-bytes is {}. {}, or give "
             "--max-bytes {}.",
             format_bytes(bytes), format_bytes(uses.animation), format_bytes(uses.flow()), format_bytes(uses.blur()),
             format_bytes(options.max_bytes), cure_for(uses, options), bytes);
}

} // namespace wingbeat
