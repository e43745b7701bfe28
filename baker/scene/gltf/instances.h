#pragma once

#include "baker/scene/gltf/document.h"
#include "baker/scene/scene.h"

namespace wingbeat::gltf {

/// Where EXT_mesh_gpu_instancing puts the copies of a node's mesh, in that node. Empty if it does not.
std::vector<glm::dmat4> read_instances(const tinygltf::Model& model, const tinygltf::Node& node);

/// Turns a rigid mesh into all of its copies, each on a joint of its own. Mirrored copies make a second mesh.
std::vector<Mesh> place_instances(Scene& scene, const Mesh& mesh, std::span<const glm::dmat4> instances);

} // namespace wingbeat::gltf
