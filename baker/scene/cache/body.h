#pragma once

#include "baker/scene/scene.h"

namespace wingbeat {

/// A cache holds a creature's travel in its points, where nothing can take it out. This puts the cached meshes under a
/// node that follows it, as a root bone would, and moves no vertex. A cloth that is pinned in place gets none.
void add_cache_body(Scene& scene);

} // namespace wingbeat
