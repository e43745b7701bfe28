#pragma once

#include "baker/scene/deform/motion_bounds.h"
#include "baker/vat/study/vertices.h"

namespace wingbeat {

/// Vertices in groups that can share their texels. Neighbouring groups move alike.
struct Sharing {
    std::vector<std::uint32_t> group_of; ///< For each vertex.
    VertexIds leaders;                   ///< For each group, the vertex that stands for it.
};

Sharing share_nothing(const Scene& scene);

/// Groups the vertices that follow one path, such as those split at a seam or a hard edge.
/// With `still`, all that never move are one group.
Sharing share_paths(const Scene& scene, const Stillness* still = nullptr);

/// Groups the vertices that have the same joints and weights.
Sharing share_skins(const Scene& scene);

/// Parts the vertices of a group whose tangent frames turn more than `degrees` differently in some clip, as they do
/// where skinning shears.
Sharing split_by_rotation(const Job& job, const RestMesh& mesh, const Sharing& sharing, double degrees);

} // namespace wingbeat
