#include "baker/bake/finish.h"

#include "baker/bake/budget.h"
#include "baker/export/png.h"
#include "baker/lod/lods.h"
#include "formats/convert.h"

#include <algorithm>

namespace wingbeat {

Spool spool_for(const BakeOptions& options, const Spool& spool) {
    return exports_png(options) ? Spool(keep_in_memory) : spool;
}

BakeResult finish_bake(gpu::Device& device, BakeResult started, const BakeOptions& options, const Progress& progress,
                       const Spool& spool) {
    Bake& bake = started.bake;
    if (options.lods > 0) {
        progress("Simplifying", 0);
        bake.lods = make_lods(device, bake, options.lods);
    }
    bake = convert_bake(std::move(bake), options.engine, spool_for(options, spool));
    check_budgets(bake, options);
    if (exports_png(options))
        std::ranges::move(write_pngs(bake), std::back_inserter(bake.attachments));
    return started;
}

} // namespace wingbeat
