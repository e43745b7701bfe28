#pragma once

#include "baker/scene/scene.h"

namespace wingbeat {

/// The joint that carries each cache, in a scene where one does.
inline std::vector<Joint> cache_holders(const Scene& scene) {
    std::vector<Joint> holders(scene.caches.size());
    for (const Mesh& mesh : scene.meshes)
        if (mesh.cache >= 0)
            holders[mesh.cache] = scene.joints[mesh.influences[0].joint];
    return holders;
}

} // namespace wingbeat
