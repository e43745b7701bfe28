#pragma once

#include "formats/plant.h"

#include <string>

namespace wingbeat {

/// The text of hierarchy.json, with an element on each line.
std::string list_hierarchy(const std::vector<Element>& elements);

} // namespace wingbeat
