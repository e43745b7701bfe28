#pragma once

#include <string>

namespace wingbeat::benchmark {

/// Prints the device's time for a frame of 1, 100 and 1,000 hummingbirds in each tier, beside that of the sharp mesh.
void compare_tiers(const std::string& device);

} // namespace wingbeat::benchmark
