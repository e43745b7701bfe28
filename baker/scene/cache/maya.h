#pragma once

#include "baker/scene/cache/stored.h"

namespace wingbeat {

/// Finds the samples of a Maya geometry cache, from its XML `description`. It takes the first of `channels` that holds
/// positions, or else the only one that does.
StoredCache index_maya_cache(const std::filesystem::path& description, std::span<const std::string> channels);

} // namespace wingbeat
