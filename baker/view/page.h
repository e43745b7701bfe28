#pragma once

#include "formats/bake.h"

#include <span>

namespace wingbeat {

struct NamedBake {
    std::string name;
    Bake bake; ///< In glTF's conventions.
};

/// One HTML file that plays a bake, or several of wind as a grove. It needs no other file and no network.
std::string viewer_page(std::span<const NamedBake> bakes, const std::string& title);

} // namespace wingbeat
