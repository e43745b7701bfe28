#pragma once

// A viewer that loads itself again when its bake changes. A page from disk may run a script beside it, though it may
// not fetch one, so it polls a script that names the newest version.

#include <filesystem>

namespace wingbeat {

/// In a bake's folder.
constexpr const char* usual_page = "view.html";

/// Writes the usual page of the bake in `folder`, and tells any open copy.
void write_live_page(const std::filesystem::path& folder);

/// Whether the folder's page is live.
bool has_live_page(const std::filesystem::path& folder);

/// Takes the script away. An open page follows again when it is back.
void end_live_page(const std::filesystem::path& folder);

} // namespace wingbeat
