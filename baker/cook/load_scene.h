#pragma once

#include "baker/scene/ranges.h"

#include <filesystem>

namespace wingbeat {

enum class RootMotion { keep, remove };

/// What makes a model's clips, for every command that reads one.
struct MotionOptions {
    std::vector<std::filesystem::path> animations;
    std::vector<ClipRange> ranges;
    RootMotion root_motion = RootMotion::keep;
    double loop_fade = 0; ///< Seconds.
    std::vector<std::filesystem::path> caches;
    double cache_fps = 0; ///< 0 for the model's own.
};

/// Must call `read`, in which other people's libraries meet `file`.
using ImportGuard = std::function<void(const std::filesystem::path& file, const std::function<void()>& read)>;

/// Imports a model and applies the options. `wanted` holds the values of --clip: with ranges, one that names no range
/// is the take to cut, and is taken out.
Scene load_scene(const std::filesystem::path& model, const MotionOptions& options, std::vector<std::string>& wanted,
                 const ImportGuard& guard);

} // namespace wingbeat
