#include "baker/cook/load_scene.h"

#include "baker/bake/choose.h"
#include "baker/scene/cache/lay.h"
#include "baker/scene/import.h"
#include "baker/scene/loop_fade.h"
#include "baker/scene/root_motion.h"
#include "base/error.h"

#include <algorithm>
#include <set>

namespace wingbeat {
namespace {

void cut_take(Scene& scene, const std::vector<ClipRange>& ranges, std::vector<std::string>& wanted) {
    require_clips(scene);
    std::set<std::string> names;
    for (const ClipRange& range : ranges)
        if (!names.insert(range.name).second)
            fail(Fault::usage, "--range: two ranges are called '{}'. Give each its own name.", range.name);

    auto takes = std::stable_partition(wanted.begin(), wanted.end(),
                                       [&](const std::string& name) { return names.contains(name); });
    // A range may keep the name of the take that it trims.
    if (takes == wanted.end() && wanted.size() == 1 && scene.clips.size() > 1)
        takes = wanted.insert(takes, wanted.front());
    if (wanted.end() - takes > 1 || (takes == wanted.end() && scene.clips.size() > 1)) {
        std::string known;
        for (std::size_t i = 0; i < scene.clips.size(); ++i)
            known += fmt::format("\n  {}: {}", i, scene.clips[i].name);
        fail(Fault::usage, "--range cuts one take. Name it with a single --clip:{}", known);
    }
    const Clip take = scene.clips[takes == wanted.end() ? 0 : find_clip(scene.clips, *takes)];
    wanted.erase(takes, wanted.end());
    scene.clips.clear();
    for (const ClipRange& range : ranges)
        scene.clips.push_back(cut_clip(take, range));
}

} // namespace

Scene load_scene(const std::filesystem::path& model, const MotionOptions& options, std::vector<std::string>& wanted,
                 const ImportGuard& guard) {
    Scene scene;
    guard(model, [&] { scene = import_model(model, options.caches.empty() ? Points::welded : Points::numbered); });
    for (const std::filesystem::path& animation : options.animations)
        guard(animation, [&] { import_clips(scene, animation); });
    for (const std::filesystem::path& cache : options.caches)
        lay_cache(scene, model, cache, options.cache_fps);
    settle_scene(scene, model);
    if (!options.ranges.empty())
        cut_take(scene, options.ranges, wanted);
    if (options.root_motion == RootMotion::remove)
        remove_root_motion(scene);
    if (options.loop_fade > 0)
        fade_into_loops(scene, options.loop_fade);
    return scene;
}

} // namespace wingbeat
