#include "baker/blur/surface/stand_in.h"

#include "baker/blur/surface/simplified.h"
#include "baker/scene/deform/deform.h"

#include <utility>

namespace wingbeat {

Scene stand_in_for(const Scene& scene, const Beat& beat) {
    Scene result{.nodes = scene.nodes,
                 .joints = scene.joints,
                 .caches = scene.caches,
                 .materials = scene.materials,
                 .pictures = scene.pictures,
                 .rest = scene.rest};
    for (WingPiece& piece : simplify_wings(scene, beat, {.enough = 2500, .most = 40000}))
        result.meshes.push_back(cut_down(scene.meshes[piece.mesh], std::move(piece.indices)));
    return result;
}

} // namespace wingbeat
