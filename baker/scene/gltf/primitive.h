#pragma once

#include "baker/scene/gltf/document.h"
#include "baker/scene/scene.h"

namespace wingbeat::gltf {

/// A primitive's vertices, triangles, influences and morphs, ready for add_mesh. Points and lines give no triangles.
/// `joints` are the scene's for the skin, if any; the morphs use the weights from `first_weight` on.
Mesh read_primitive(const tinygltf::Model& model, const tinygltf::Primitive& primitive,
                    std::span<const std::uint32_t> joints, std::uint32_t first_weight);

} // namespace wingbeat::gltf
