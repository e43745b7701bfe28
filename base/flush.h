#pragma once

#include <filesystem>

namespace wingbeat {

/// Waits until a file's bytes, or a folder's list of names, would survive a power cut. Throws a filesystem_error if the
/// disk fails. A file system that cannot promise it is left as it is.
void flush_to_disk(const std::filesystem::path& path);

} // namespace wingbeat
