#pragma once

#include "baker/scene/scene.h"

namespace wingbeat::benchmark {

/// Two wings, each a chain of half the bones, that beat `beats` times in the clip. Every vertex has four influences.
Scene wings(int vertices, int bones, double seconds, double beats);

} // namespace wingbeat::benchmark
