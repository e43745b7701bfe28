#pragma once

#include "baker/foliage/options.h"
#include "formats/plant.h"

namespace wingbeat {

/// How far and how fast each level sways, from its length and the options.
Wind choose_response(const std::vector<Element>& elements, const WindOptions& options);

} // namespace wingbeat
