#include "baker/ribbon/ribbons.h"

#include "baker/bake/finish.h"
#include "baker/ribbon/overdraw.h"
#include "baker/ribbon/ribbon_scene.h"
#include "base/error.h"

#include <algorithm>

namespace wingbeat {
namespace {

/// With bones a root moves exactly as the body's baked bone does. Other encodings give each its own error.
BakeResult start_with_fixed_roots(gpu::Device& device, RibbonScene& winged, const BakeOptions& baking,
                                  const Progress& progress, const Spool& spool) {
    if (winged.roots_move && baking.mode == Mode::automatic) {
        BakeOptions with_bones = baking;
        with_bones.mode = Mode::bone;
        try {
            BakeResult result = start_bake(device, winged.scene, with_bones, progress, spool);
            result.bake.candidates.front().verdict = "chosen: it keeps the roots on the body";
            return result;
        } catch (const Error& error) {
            if (error.fault != Fault::limit)
                throw;
        }
        winged.scene.warnings.emplace_back(
            "bones cannot play this model within its limits, as when it has blend shapes, so the ribbons' roots may "
            "slip on it by up to twice --max-error. Lower that if it shows, or give --mode vertex to accept it.");
    }
    return start_bake(device, std::move(winged.scene), baking, progress, spool);
}

} // namespace

BakeResult bake_ribbons(gpu::Device& device, Scene body, const RibbonOptions& options, BakeOptions baking,
                        const Progress& progress, const Spool& spool) {
    if (std::ranges::count(baking.excluded, "ribbons") > 0)
        fail(Fault::usage, "--exclude: 'ribbons' is the mesh that is being made. Exclude only the model's meshes.");
    progress("Simulating", 0);
    RibbonScene winged = add_ribbons(std::move(body), options, baking);
    const std::size_t source = winged.scene.meshes.size() - 1;

    baking.flow = false;
    baking.each_clip.blur = false;
    for (ClipOverride& entry : baking.overrides)
        entry.options.blur = false;
    // Named clips are baked even if nothing moves in them, and the textures still pan.
    if (baking.clips.empty())
        for (std::size_t clip = 0; clip < winged.scene.clips.size(); ++clip)
            baking.clips.push_back(std::to_string(clip));
    BakeResult result = start_with_fixed_roots(device, winged, baking, progress, spool);

    Bake& bake = result.bake;
    Ribbons& ribbons = bake.ribbons.emplace(std::move(winged.ribbons));
    for (std::uint32_t mesh = 0; mesh < bake.meshes.size(); ++mesh)
        if (bake.meshes[mesh].source == source)
            ribbons.meshes.push_back(mesh);
    ribbons.look.reach *= bake.scale;
    for (BakedClip& clip : bake.clips)
        clip.bounds = {clip.bounds.min - ribbons.look.reach, clip.bounds.max + ribbons.look.reach};
    progress("Measuring overdraw", 0);
    ribbons.overdraw = measure_overdraw(device, bake);
    return finish_bake(device, std::move(result), baking, progress, spool);
}

} // namespace wingbeat
