#pragma once

#include "baker/cli/commands.h"

namespace wingbeat::cli {

/// Sets `device` if the arguments choose one. Fails with Fault::usage.
Command parse_arguments(const std::vector<std::string>& arguments, std::string& device);

/// Whether a word is a path, rather than a command or a flag.
bool names_file(const std::string& word);

} // namespace wingbeat::cli
