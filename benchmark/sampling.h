#pragma once

#include <string>

namespace wingbeat::benchmark {

/// Prints the rate of the sampling kernel beside that of a plain C++ loop on two threads.
void compare_sampling(const std::string& device);

} // namespace wingbeat::benchmark
