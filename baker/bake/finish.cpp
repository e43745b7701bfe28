#include "baker/bake/finish.h"

#include "baker/bake/budget.h"
#include "baker/export/png.h"
#include "baker/lod/lods.h"
#include "formats/convert.h"

#include <algorithm>
#include <utility>

namespace wingbeat {
namespace {

/// As convert_bake(), with no more than one spooled page back in memory at a time.
Bake convert_by_page(Bake bake, Engine engine, const Spool& spool) {
    if (conventions_of(engine).axes == glm::mat3(1))
        return convert_bake(std::move(bake), engine);
    std::vector<Page> pages = std::exchange(bake.pages, {});
    for (std::size_t number = 0; number < pages.size(); ++number) {
        Bake one{.encoding = bake.encoding, .wind = bake.wind};
        one.pages.push_back(std::move(pages[number]));
        for (const BakedClip& clip : bake.clips)
            one.clips.push_back({.frames = clip.frames, .blend = clip.blend, .storage = {clip.storage[number]}});
        for_each_texture(one, [](DataTexture& texture) {
            if (texture.reload)
                texture = texture.reload();
        });
        one = convert_bake(std::move(one), engine);
        for_each_texture(one, spool);
        pages[number] = std::move(one.pages[0]);
        for (std::size_t clip = 0; clip < bake.clips.size(); ++clip)
            bake.clips[clip].storage[number] = one.clips[clip].storage[0];
    }
    bake = convert_bake(std::move(bake), engine);
    bake.pages = std::move(pages);
    return bake;
}

} // namespace

Bake finish_bake(gpu::Device& device, Bake bake, const BakeOptions& options, const Progress& progress,
                 const Spool& spool) {
    if (options.lods > 0) {
        progress("Simplifying", 0);
        bake.lods = make_lods(device, bake, options.lods);
    }
    bake = convert_by_page(std::move(bake), options.engine, spool);
    check_budgets(bake, options);
    if (exports_png(options))
        std::ranges::move(write_pngs(bake), std::back_inserter(bake.attachments));
    return bake;
}

} // namespace wingbeat
