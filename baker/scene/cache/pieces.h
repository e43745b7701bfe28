#pragma once

#include "baker/scene/scene.h"

namespace wingbeat {

/// If the caches hold nothing but pieces that move, turn and scale as wholes, gives each piece a node, which bones can
/// store, and takes the caches away. The points move as they did, between the samples too.
bool split_into_rigid_pieces(Scene& scene);

} // namespace wingbeat
