#pragma once

#include "baker/scene/side_files.h"
#include "base/files.h"

#include <tiny_gltf.h>

namespace wingbeat::gltf {

/// The size of a buffer that a compressed file declares but does not hold.
inline constexpr std::size_t placeholder_bytes = 1;

/// With `motion`, Draco meshes stay compressed.
enum class Parts { all, motion };

/// Parses a .gltf or .glb with its buffers, and decompresses them. Images stay encoded.
tinygltf::Model read_document(std::span<const std::uint8_t> file, SideFiles& side_files, Parts parts);

/// A buffer view's bytes, checked against its buffer.
std::span<const std::uint8_t> view_bytes(const tinygltf::Model& model, int view);
std::span<const std::uint8_t> view_bytes(const tinygltf::Model& model, const tinygltf::BufferView& range);

/// Makes `view` the whole of a new buffer.
void move_into_view(tinygltf::Model& model, tinygltf::BufferView& view, Bytes contents);

/// An accessor's numbers, element after element, with normalisation and sparse replacements applied.
/// Fails unless each element has `width` numbers.
std::vector<double> read_accessor(const tinygltf::Model& model, int accessor, std::size_t width);

} // namespace wingbeat::gltf
