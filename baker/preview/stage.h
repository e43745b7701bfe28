#pragma once

#include "baker/gpu/graphics.h"
#include "formats/shader_parameters.h"

#include <map>

namespace wingbeat {

struct StagedMesh {
    gpu::Triangles triangles;
    gpu::Texture base_colour;
    gpu::Texture normal_map;
    gpu::Faces faces = gpu::Faces::both;
};

/// A bake on the device, as an engine would hold it. The bake must outlive it.
struct Stage {
    gpu::Device& device;
    const Bake& bake;
    std::vector<StagedMesh> meshes;
    gpu::Triangles box; ///< From (0, 0, 0) to (1, 1, 1).
    gpu::Texture black;
    gpu::Texture dots; ///< Carried along the flow, to show it.
    std::vector<gpu::Texture> ribbon_textures;
    std::map<const DataTexture*, gpu::Texture> uploaded;
    std::map<const BlurCards*, gpu::Triangles> cards;
};

Stage set_stage(gpu::Device& device, const Bake& bake);

/// One of the bake's textures, uploaded on first use.
const gpu::Texture& texture_of(Stage& stage, const DataTexture& texture, gpu::Edge edge = gpu::Edge::clamp);

/// The attributes of cards.vert, uploaded on first use.
const gpu::Triangles& triangles_of(Stage& stage, const BlurCards& cards);

} // namespace wingbeat
