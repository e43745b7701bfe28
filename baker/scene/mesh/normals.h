#pragma once

#include "baker/scene/scene.h"

namespace wingbeat {

enum class Shading {
    flat,  ///< As glTF requires of a mesh without normals.
    smooth ///< Except at sharp corners.
};

/// Makes the normals unit length, and generates those that are missing, zero or not finite.
/// This may give every corner its own vertex, so weld afterwards.
void complete_normals(Mesh& mesh, Shading shading);

/// Gives each morph that has no normal offsets those that turn the normals as the morph turns the surface.
void derive_morph_normals(Mesh& mesh);

/// `direction` at unit length, or `fallback` if it is zero or not finite.
glm::vec3 unit_or(glm::dvec3 direction, glm::vec3 fallback);

} // namespace wingbeat
