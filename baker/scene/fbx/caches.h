#pragma once

#include "baker/scene/fbx/document.h"
#include "baker/scene/scene.h"

#include <filesystem>

namespace wingbeat::fbx {

/// The deformer that plays a cache of positions on a geometry, or null.
const Object* cache_deformer(const Object& geometry);

/// Opens a deformer's cache, for a mesh of `points` control points. One that cannot be used fails only once it is read,
/// as --cache may yet take its place.
PointCache open_fbx_cache(Scene& scene, const Object& deformer, const std::filesystem::path& model,
                          std::string_view mesh, std::size_t points);

} // namespace wingbeat::fbx
