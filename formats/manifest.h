#pragma once

#include "formats/bake.h"

namespace wingbeat {

constexpr const char* manifest_file = "bake.json";
constexpr const char* mesh_file = "mesh.glb";

std::string format_manifest(const Bake& bake);

/// A bake without its geometry, materials and texels. Fails with Fault::input.
Bake parse_manifest(std::span<const std::uint8_t> text);

/// Every file of a bake, the manifest last.
std::vector<std::string> bake_files(const Bake& bake);

} // namespace wingbeat
