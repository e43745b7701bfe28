#pragma once

#include <optional>
#include <string>
#include <vector>

namespace wingbeat {

/// Runs a program, with no shell, to its end. The status is 0 if it succeeded, and empty if it could not be started.
std::optional<int> run_process(std::vector<std::string> words);

} // namespace wingbeat
