#pragma once

// All of a bake's meshes as one surface, so that they are simplified together and do not crack apart.

#include "baker/lod/poses.h"

namespace wingbeat {

/// Vertices are numbered through all the meshes. A point is the vertices that are always in one place.
struct Welded {
    std::vector<std::uint32_t> corners; ///< Three vertices a triangle.
    std::vector<std::uint32_t> mesh_of, point_of;
    std::vector<std::uint32_t> first_vertex;  ///< Of each mesh.
    std::vector<std::uint32_t> next_at_point; ///< Rings of the vertices of each point.
    std::vector<std::uint32_t> card_corners;  ///< The points that give alpha-cut and blended sheets their outlines.
    Poses poses;                              ///< Of points.

    /// For each vertex, the first of its point that is in its mesh, and the first that also has its UVs and colours.
    std::vector<std::uint32_t> alike_in_mesh, alike_in_paint;
    std::vector<std::uint32_t> island_of; ///< For each vertex, its island of paint.
};

/// Which borders between a point's vertices must keep their places. Hard edges never need to.
enum class Seams { paint, meshes };

inline const std::vector<std::uint32_t>& alike_vertices(const Welded& model, Seams seams) {
    return seams == Seams::paint ? model.alike_in_paint : model.alike_in_mesh;
}

Welded weld(const Bake& bake, Poses vertex_poses);

/// A corner of a triangle, by the numbers of two of its mesh's vertices.
struct LodCorner {
    std::uint32_t vertex = 0;
    std::uint32_t paint = 0; ///< Whose UVs it takes. Another's keep a triangle from smearing across islands.

    bool operator<(const LodCorner& other) const {
        return std::pair(vertex, paint) < std::pair(other.vertex, other.paint);
    }
};

/// Each mesh's corners for some triangles. A corner takes whichever alike vertex suits its new triangle best.
std::vector<std::vector<LodCorner>> unweld(const Bake& bake, const Welded& model,
                                           std::span<const std::uint32_t> corners, Seams seams);

} // namespace wingbeat
