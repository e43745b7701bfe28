#pragma once

#include "baker/scene/side_files.h"

#include <string>

namespace wingbeat::gltf {

/// A compressed file leaves out what its compressed data stands for, and tinygltf refuses the gaps: buffers with no
/// bytes, and indices with no buffer view. This fills them with placeholders, for the decompressors to replace.
std::string fill_placeholders(std::string_view json, bool is_glb, SideFiles& side_files);

} // namespace wingbeat::gltf
