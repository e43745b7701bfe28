#pragma once

#include "formats/bake.h"

namespace wingbeat {

/// Static meshes, each under a node of its own with no transform.
struct MeshFile {
    std::vector<BakedMesh> meshes;
    std::vector<Material> materials;
    std::vector<Picture> pictures;
};

Bytes encode_glb(const MeshFile& contents);

/// Reads what encode_glb() wrote, but for the meshes' pages. Fails with Fault::input.
MeshFile decode_glb(std::span<const std::uint8_t> file);

} // namespace wingbeat
