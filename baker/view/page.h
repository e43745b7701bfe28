#pragma once

#include "formats/bake.h"

#include <span>

namespace wingbeat {

struct NamedBake {
    std::string name;
    Bake bake; ///< In glTF's conventions.
};

/// One HTML file that plays a bake, or several of wind as a grove. It needs no other file and no network.
/// With a `version`, of digits, it follows a newer one as live.h describes.
std::string viewer_page(std::span<const NamedBake> bakes, const std::string& title, const std::string& version = {});

/// What to call a bake, however its folder is spelled.
std::string folder_name(const std::filesystem::path& folder);

} // namespace wingbeat
