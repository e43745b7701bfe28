#version 450
// Turns one voxel's integer sums into its five texels.
#include "atlas.glsl"
#include "baker/gpu/halves.glsl"
#include "baker/gpu/kernel.glsl"

layout(binding = 0) uniform Parameters {
    uint cell_count;
    float scale;
};
layout(binding = 1) readonly buffer Sums {
    ivec4 sums[];
};
layout(binding = 2) writeonly buffer Floats {
    vec4 floats[];
};
layout(binding = 3) writeonly buffer Halves {
    uvec2 halves[];
};

void store(uint cell, uint layer, vec4 sum) {
    vec4 value = sum * (scale / fixed_point_one);
    floats[layer * cell_count + cell] = value;
    halves[layer * cell_count + cell] = pack_texel(value);
}

void run(uint cell) {
    uint at = 6u * cell;
    store(cell, 0u, vec4(sums[at + 2u]) + vec4(sums[at + 5u]));
    store(cell, 1u, vec4(sums[at]));
    store(cell, 2u, vec4(sums[at + 1u]));
    store(cell, 3u, vec4(sums[at + 3u]));
    store(cell, 4u, vec4(sums[at + 4u]));
}
