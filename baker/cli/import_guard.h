#pragma once

#include <chrono>
#include <filesystem>
#include <functional>

namespace wingbeat::cli {

/// Far longer than a sound file of this size takes.
std::chrono::seconds import_time_limit(const std::filesystem::path& file);

/// Runs `read`, in which other people's libraries meet a file that may be damaged. A crash, or a run past `limit`, ends
/// the process with Fault::input and a message on standard error; Ctrl-C ends it at once. Nothing is cleaned up, so
/// call this before writing anything, and from one thread at a time.
void guard_import(const std::filesystem::path& file, std::chrono::seconds limit, const std::function<void()>& read);

} // namespace wingbeat::cli
