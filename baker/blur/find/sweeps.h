#pragma once

#include "baker/sample/rig.h"

namespace wingbeat {

/// For each vertex, the distance between the two farthest points of its path, seen from a node.
std::vector<float> measure_sweeps(const Job& job, const Clip& clip, int node, std::span<const SourceVertex> vertices);

} // namespace wingbeat
