#pragma once

#include "baker/scene/fbx/animation.h"
#include "baker/scene/fbx/document.h"

#include <unordered_map>

namespace wingbeat::fbx {

/// A rig, and which of the file's objects each part of it came from.
struct RigSource {
    Rig rig;
    std::vector<const Object*> models; ///< By node.
    std::unordered_map<const Object*, std::uint32_t> node_of;
    std::unordered_map<const Object*, std::uint32_t> slider_of;
    std::unordered_map<const Object*, std::uint32_t> first_weight_of; ///< A slider's shapes follow in the file's order.
};

/// Reads the nodes and blend shape sliders at rest, and the file's axes and units.
RigSource read_rig(const Document& document);

/// The names and parents of its nodes.
std::vector<Node> list_nodes(const RigSource& source);

/// One for each slider.
std::vector<NamedShape> list_shapes(const RigSource& source);

/// The part of a transform that FBX calls by this name, or null.
glm::dvec3 Transform::*transform_property(std::string_view name);

/// Moves a model's mesh, and not its children.
glm::dmat4 geometric_transform(const Object& model);

} // namespace wingbeat::fbx
