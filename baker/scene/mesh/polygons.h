#pragma once

// Meshes as Alembic and USD store them.

#include "baker/scene/mesh/add_mesh.h"

namespace wingbeat {

struct Polygons {
    static constexpr std::uint32_t hole = ~0U;

    std::vector<glm::vec3> points;
    std::vector<std::uint32_t> sizes;     ///< Each face's number of corners.
    std::vector<std::uint32_t> corners;   ///< Each corner's point.
    std::vector<std::uint32_t> materials; ///< Each face's, in the scene, or `hole`.
    bool clockwise = false;
    Geometry at_corners; ///< Normals, UVs with V running up, and colours.
};

/// Fails unless the faces take just the corners that there are, and those name points.
void check_polygons(const Polygons& polygons, std::string_view name);

/// What an attribute has one value for.
enum class Scope { mesh, face, point, corner };

/// For each corner, its place among an attribute's `count` values. Empty if those are too few or too many.
std::vector<std::uint32_t> places_of_corners(const Polygons& polygons, Scope scope, std::size_t count);

/// A mesh with a vertex for each point, which is not yet moved by anything.
Mesh mesh_of_points(const Polygons& polygons, std::string name, std::uint32_t node);

/// Adds a mesh for each material. `deformers` is mesh_of_points(), with any skin, shapes and cache.
void add_polygons(Scene& scene, const Polygons& polygons, const Mesh& deformers);

} // namespace wingbeat
