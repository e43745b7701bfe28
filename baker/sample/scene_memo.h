#pragma once

#include "baker/memo/memo.h"
#include "baker/scene/scene.h"

namespace wingbeat {

/// A memo, and the keys of the parts of one scene.
struct SceneMemo {
    Memo& memo;
    Key model; ///< All but its paint and its clips. Nor does it hold the samples of its caches.
    Key paint;
    std::vector<Key> clips;
};

SceneMemo memo_for(Memo& memo, const Scene& scene);

} // namespace wingbeat
