#pragma once

#include "baker/scene/scene.h"

namespace wingbeat::benchmark {

/// Writes a glb with one skin and a flat skeleton, keyed 30 times a second. Vertices keep four influences.
void save_model(const Scene& scene, const std::filesystem::path& path);

} // namespace wingbeat::benchmark
