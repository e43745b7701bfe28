#pragma once

// Files that only save time. Whatever goes wrong with one, it is as if it had never been kept.

#include "baker/memo/key.h"

namespace wingbeat {

/// WINGBEAT_CACHE, or else a folder among the user's caches. Empty if that is "off", or the user has none.
std::filesystem::path user_cache_folder();

/// What was last kept under this name. Empty unless it is whole, and was kept with this `tag`.
Bytes read_cached(const std::filesystem::path& folder, Key name, Key tag);

/// Replaces it in one step, and removes the files that have gone unwritten longest, down to `most_bytes` in all.
void write_cached(const std::filesystem::path& folder, Key name, Key tag, Bytes contents,
                  std::uintmax_t most_bytes = std::uintmax_t{512} << 20);

} // namespace wingbeat
