#pragma once

#include <filesystem>
#include <random>
#include <string>

namespace wingbeat::test {

/// Damages one file of a bake as a disk, an editor or another tool might, and says how.
std::string mutate_bake(const std::filesystem::path& folder, std::mt19937& random);

} // namespace wingbeat::test
