#include "baker/bake/bake_wind.h"

#include "baker/bake/budget.h"
#include "baker/bake/choose.h"
#include "baker/bake/finish.h"
#include "baker/bake/stretch.h"
#include "baker/export/frames.h"
#include "baker/export/pivot_painter.h"
#include "baker/foliage/bounds.h"
#include "baker/foliage/foliage.h"
#include "baker/preview/levels.h"
#include "baker/scene/deform/bind_pose.h"
#include "base/error.h"

#include <algorithm>

namespace wingbeat {
namespace {

/// The shader blends from the still mesh toward the clip, so the mesh must be in its rest pose, and in the bounds.
BakeResult bake_sway(gpu::Device& device, Scene scene, BakeOptions options, const Progress& progress,
                     const Spool& spool) {
    if (options.wind != WindOptions{.up = options.wind.up})
        fail(Fault::usage,
             "--clip bakes the sway as it was authored, which the options of a hierarchy, such as --form, "
             "--stiffness and --still, cannot change. Leave out either --clip or those.");
    stand_upright(scene, options.wind.up);
    options.mode = Mode::vertex;
    options.flow = options.each_clip.blur = false;
    for (ClipOverride& clip : options.overrides)
        clip.options.blur = false;
    BakeResult started = start_bake(device, std::move(scene), options, progress, spool);
    Bake& bake = started.bake;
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
    return finish_bake(device, std::move(started), options, progress, spool);
}

/// Counted from 1, or 0 if none does.
int first_leaning_lod(const BakeOptions& options) {
    const int first = options.wind.trunk_lod.value_or(options.lods > 1 ? options.lods : 0);
    if (first > options.lods)
        fail(Fault::usage, "--trunk-lod is {}, and there are {} LODs. Raise --lods.", first, options.lods);
    return options.wind.form == WindForm::pivots ? first : 0;
}

/// Points a LOD at the twins of its slots.
void lean_only(const Bake& bake, Lod& lod) {
    const bool flipped = conventions_of(bake.engine).v_up;
    for (std::size_t mesh = 0; mesh < lod.meshes.size(); ++mesh)
        for (glm::vec2& lookup : lod.meshes[mesh].uv_sets.back()) {
            const glm::uvec2 at(lookup.x, flipped ? 1 - lookup.y : lookup.y);
            const std::uint32_t slot = at.x + lookup_base * at.y + bake.pages[bake.meshes[mesh].page].slots / 2;
            lookup = glm::uvec2(slot % lookup_base, slot / lookup_base);
            lookup.y = flipped ? 1 - lookup.y : lookup.y;
        }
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
    stand_upright(scene, options.wind.up);
    const int leaning = first_leaning_lod(options);
    progress("Finding the hierarchy", 0);
    Foliage foliage =
        bake_foliage(device, std::move(scene), options.wind, {options.name, largest_side(options), leaning > 0},
                     [&](double fraction) { progress("Finding the hierarchy", fraction); });
    Bake& bake = foliage.bake;
    if (options.wind.form == WindForm::colours)
        limit_stretch(device, foliage.plant, bake);
    bake.scale = static_cast<float>(options.scale);
    for (BakedMesh& mesh : bake.meshes)
        mesh.source = kept[mesh.source];
    if (exports(Export::pivot_painter))
        bake.attachments = write_pivot_painter(bake, foliage.unpruned, file_name_from(options.name), foliage.warnings);
    progress("Drawing the hierarchy", 0);
    bake.attachments.push_back(text_attachment("hierarchy.json", foliage.listing));
    bake.attachments.push_back({"hierarchy.png", encode_png(draw_levels(device, bake, foliage.plant))});
    BakeResult result = finish_bake(device, {std::move(bake), std::move(foliage.warnings), std::move(foliage.notes)},
                                    options, progress, keep_in_memory);
    for (int lod = leaning; lod > 0 && lod <= options.lods; ++lod)
        lean_only(result.bake, result.bake.lods[lod - 1]);
    if (leaning > 0)
        result.notes.push_back(fmt::format("from LOD {} on it only leans, at 2 fetches a vertex", leaning));
    return result;
}

} // namespace wingbeat
