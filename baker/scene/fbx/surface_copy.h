#pragma once

#include "baker/scene/fbx/document.h"
#include "baker/scene/scene.h"

namespace wingbeat::fbx {

/// A geometry with polygons, in the model that places it.
struct Surface {
    const Object* model = nullptr;
    const Object* geometry = nullptr;
};

/// Writes the small FBX file that Assimp reads in place of the artist's: checked polygons, materials and textures,
/// and nothing else. So Assimp never meets damage, spends no time on animation, and its output can be traced back:
///  - the root's children are named by their index in `surfaces`;
///  - materials and texture paths are named by their index in the document's objects;
///  - the first colour set holds each corner's control point.
Bytes write_surface_copy(Scene& scene, const Document& document, std::span<const Surface> surfaces);

/// The control point that a colour of the first set stands for.
std::uint32_t control_point(glm::vec4 colour);

} // namespace wingbeat::fbx
