#pragma once

#include "baker/scene/mesh/normals.h"

namespace wingbeat {

/// Returns the new joint's index.
std::uint32_t add_joint(Scene& scene, std::uint32_t node, const glm::dmat4& bind);

/// Appends the next vertex's influences, which may be in any order and scale, repeat a joint, or be none at all.
void add_influences(Mesh& mesh, std::span<const Influence> influences);

/// Gives the mesh the points `first` to `first + count`, one for each vertex.
void number_points(Mesh& mesh, std::size_t count, std::uint32_t first = 0);

/// What a format wants done where a mesh leaves something out.
struct MeshDefaults {
    glm::dmat4 rigid_bind{1}; ///< Places unweighted vertices in the mesh's node.
    Shading shading = Shading::smooth;
    bool derive_morph_normals = true;
};

/// Checks a mesh as it was read, completes it to what `Mesh` promises, and adds it unless it has no triangle.
/// Its material must be in the scene already. With no influences at all, it is rigid.
void add_mesh(Scene& scene, Mesh mesh, const MeshDefaults& defaults);

/// Makes a morph sparse, from offsets for every vertex. Any of the three may be empty.
MorphTarget sparse_morph(std::uint32_t weight, std::span<const glm::vec3> positions, std::span<const glm::vec3> normals,
                         std::span<const glm::vec3> tangents);

} // namespace wingbeat
