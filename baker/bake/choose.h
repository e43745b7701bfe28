#pragma once

#include "baker/bake/options.h"
#include "baker/scene/scene.h"

namespace wingbeat {

constexpr double longest_clip_seconds = 3600;

constexpr std::string_view no_animation =
    "the model has no animation. Export it again with animation switched on. For a plant, use 'wingbeat wind'.";

/// The index that `wanted` stands for: digits are an index, and anything else a name.
/// Fails with Fault::usage, listing the names.
std::size_t find_clip(const std::vector<std::string>& names, const std::string& wanted);

template <typename AnyClip>
std::size_t find_clip(const std::vector<AnyClip>& clips, const std::string& wanted) {
    std::vector<std::string> names;
    names.reserve(clips.size());
    for (const AnyClip& clip : clips)
        names.push_back(clip.name);
    return find_clip(names, wanted);
}

/// Fails with Fault::input if the scene has no clips.
void require_clips(const Scene& scene);

void scale_scene(Scene& scene, double scale);

/// Turns the scene so that `up` becomes +Y.
void stand_upright(Scene& scene, Up up);

/// What is left of a scene.
struct Narrowed {
    std::vector<ClipOptions> clips;
    std::vector<std::uint32_t> meshes; ///< The index that each had in the whole.
};

/// Keeps the meshes and materials that the options ask for, at their scale. Returns the index that each mesh had.
std::vector<std::uint32_t> narrow_meshes(Scene& scene, const BakeOptions& options);

/// The same, and the clips.
Narrowed narrow_scene(Scene& scene, const BakeOptions& options);

} // namespace wingbeat
