#include "baker/cli/load_model.h"

#include "baker/cli/import_guard.h"
#include "base/error.h"

namespace wingbeat::cli {

void guarded(const std::filesystem::path& file, const std::function<void()>& read) {
    guard_import(file, import_time_limit(file), read);
}

Scene load_model(const std::filesystem::path& model, const MotionOptions& options, std::vector<std::string>& wanted) {
    return load_scene(model, options, wanted, guarded);
}

void refuse_on_bake(const MotionOptions& options) {
    if (!options.animations.empty() || !options.ranges.empty() || options.root_motion != RootMotion::keep ||
        options.loop_fade > 0 || !options.caches.empty() || options.cache_fps > 0)
        fail(Fault::usage, "--anim, --cache, --range, --root-motion and --loop-fade apply to a model. Give them to "
                           "'wingbeat bake' instead.");
}

} // namespace wingbeat::cli
