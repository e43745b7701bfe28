#pragma once

#include "baker/scene/ranges.h"

#include <filesystem>

namespace wingbeat::cli {

enum class RootMotion { keep, remove };

/// What makes a model's clips, for every command that reads one.
struct MotionOptions {
    std::vector<std::filesystem::path> animations;
    std::vector<ClipRange> ranges;
    RootMotion root_motion = RootMotion::keep;
};

/// Imports a model under guard_import, and applies the options. `wanted` holds the values of --clip: with ranges,
/// one that names no range is the take to cut, and is taken out.
Scene load_model(const std::filesystem::path& model, const MotionOptions& options, std::vector<std::string>& wanted);

/// Fails with Fault::usage if any of the options is set: a bake's clips are settled.
void refuse_on_bake(const MotionOptions& options);

} // namespace wingbeat::cli
