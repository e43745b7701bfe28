#pragma once

#include "baker/blur/find/figure.h"

namespace wingbeat {

/// Whether any morph target's weight changes in the clip.
bool morphs_move(const Clip& clip);

/// The clip as seen from the node `body`, and without the bob that morph targets give the whole creature.
Clip steadied(const Job& job, const Clip& clip, const Figure& figure, int body);

} // namespace wingbeat
