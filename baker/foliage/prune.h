#pragma once

#include "formats/plant.h"

namespace wingbeat {

/// Takes out the elements that are `rigid`, and those that would make the plant more than four levels deep. Their
/// vertices move as their parent does where they join it. What grew from a leaf becomes its sibling, unless that is a
/// root.
void prune_plant(Plant& plant, const std::vector<bool>& rigid = {});

} // namespace wingbeat
