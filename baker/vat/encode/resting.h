#pragma once

// Bones skin a mesh from its bind pose, but an engine shows the mesh itself in thumbnails and takes it for collision.
// So each slot's vertices are moved rigidly to the rest pose, and the shader moves them back before it skins them.

#include "baker/vat/encode/skeleton.h"
#include "baker/vat/study/sharing.h"
#include "formats/rest_texel.h"

namespace wingbeat {

struct Resting {
    std::vector<RestMove> moves; ///< For each group. Empty if the mesh stays in its bind pose.
    float step = 0;              ///< Metres.
};

/// Empty if the bound mesh is at rest already.
Resting find_resting(const Scene& scene, const Skeleton& skeleton, const Sharing& sharing, const RestMesh& bound);

RestMesh at_rest(RestMesh bound, const Resting& resting, const Sharing& sharing, glm::vec3 origin);

} // namespace wingbeat
