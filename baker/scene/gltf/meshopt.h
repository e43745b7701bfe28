#pragma once

#include "baker/scene/gltf/document.h"

#include <array>

namespace wingbeat::gltf {

/// The second has the first's layout, and allows newer streams too.
inline constexpr std::array meshopt_extensions = {"EXT_meshopt_compression", "KHR_meshopt_compression"};

/// Points each buffer view that meshoptimizer compressed at plain bytes.
void decompress_meshopt(tinygltf::Model& model);

} // namespace wingbeat::gltf
