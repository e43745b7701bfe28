#pragma once

#include "baker/cook/option_table.h"

namespace wingbeat::benchmark {

/// Bakes an asset, and prints the time of each stage and shader, and this process's peak memory.
void measure_bake(const Asset& asset, const std::string& device);

} // namespace wingbeat::benchmark
