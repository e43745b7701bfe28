#pragma once

#include "baker/scene/scene.h"

#include <pxr/usd/usd/prim.h>

#include <map>

namespace wingbeat::usd {

/// The scene's materials and pictures that were already read.
struct Looks {
    std::filesystem::path model;
    std::map<std::pair<pxr::SdfPath, std::vector<std::string>>, std::uint32_t> materials;
    std::map<std::string, int> pictures;
};

/// The UsdPreviewSurface that is bound to a mesh or a subset, whose UV sets have these names.
std::uint32_t bound_material(Scene& scene, Looks& looks, const pxr::UsdPrim& prim,
                             const std::vector<std::string>& uv_names);

} // namespace wingbeat::usd
