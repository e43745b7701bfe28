#include "baker/bake/bake_wind.h"

#include "baker/bake/budget.h"
#include "baker/bake/choose.h"
#include "baker/bake/finish.h"
#include "baker/export/frames.h"
#include "baker/export/pivot_painter.h"
#include "baker/foliage/bounds.h"
#include "baker/foliage/foliage.h"
#include "baker/foliage/listing.h"
#include "baker/preview/levels.h"
#include "baker/scene/deform/bind_pose.h"
#include "base/error.h"

#include <algorithm>

namespace wingbeat {
namespace {

/// The shader blends from the still mesh toward the clip, so the mesh must be in its rest pose, and in the bounds.
BakeResult bake_sway(gpu::Device& device, Scene scene, BakeOptions options, const Progress& progress,
                     const Spool& spool) {
    if (options.wind != WindOptions())
        fail(Fault::usage, "--clip bakes the sway as it was authored, which --form, --strongest, --stiffness, --speed, "
                           "--mask and --phase cannot change. Leave out either --clip or those.");
    options.mode = Mode::vertex;
    options.flow = options.each_clip.blur = false;
    for (ClipOverride& clip : options.overrides)
        clip.options.blur = false;
    BakeResult draft = draft_bake(device, std::move(scene), options, progress, spool);
    Bake& bake = draft.bake;
    Box still;
    for (const BakedMesh& mesh : bake.meshes)
        for (const glm::vec3& position : mesh.geometry.positions)
            still.add(position);
    Wind wind;
    for (BakedClip& clip : bake.clips) {
        clip.bounds.add(still);
        wind.bounds_scale = std::max(wind.bounds_scale, bounds_scale(still, clip.bounds));
    }
    bake.wind = wind;
    return finish_bake(device, std::move(draft), options, progress, spool);
}

} // namespace

BakeResult bake_wind(gpu::Device& device, Scene scene, const BakeOptions& options, const Progress& progress,
                     const Spool& spool) {
    if (!options.clips.empty())
        return bake_sway(device, std::move(scene), options, progress, spool);
    const auto exports = [&](Export layout) { return std::ranges::count(options.exports, layout) > 0; };
    if (exports(Export::openvat) || exports(Export::houdini))
        fail(Fault::usage, "--export openvat and houdini hold frames, and a hierarchy has none. Give --export "
                           "pivot-painter, or name an authored sway with --clip.");
    if (!scene.clips.empty()) {
        scene.rest = bind_pose(scene);
        scene.warnings.push_back(fmt::format("the wind moves the model's hierarchy, and its animation is not used. To "
                                             "play that as a sway instead, give --clip \"{}\".",
                                             scene.clips[0].name));
    }

    const std::vector<std::uint32_t> kept = narrow_meshes(scene, options);
    progress("Finding the hierarchy", 0);
    auto [bake, plant, warnings] = bake_foliage(device, std::move(scene), options.wind, largest_side(options),
                                                [&](double fraction) { progress("Finding the hierarchy", fraction); });
    bake.scale = static_cast<float>(options.scale);
    for (BakedMesh& mesh : bake.meshes)
        mesh.source = kept[mesh.source];
    if (exports(Export::pivot_painter))
        bake.attachments = write_pivot_painter(bake, plant, file_name_from(options.name), warnings);
    progress("Drawing the hierarchy", 0);
    bake.attachments.push_back(text_attachment("hierarchy.json", list_hierarchy(plant.elements)));
    bake.attachments.push_back({"hierarchy.png", encode_png(draw_levels(device, bake, plant))});
    return finish_bake(device, {std::move(bake), std::move(warnings)}, options, progress, keep_in_memory);
}

} // namespace wingbeat
