#version 450
// Adds one pixel of each of a column of tiles to a picture.
#include "baker/gpu/kernel.glsl"

layout(binding = 0) uniform Parameters {
    uint size, tiles;
    float weight;
};
layout(binding = 1) uniform sampler2D drawn;
layout(binding = 2) buffer Sum {
    vec4 sum[];
};

void run(uint pixel) {
    vec4 all_tiles = vec4(0.0);
    uvec2 at = uvec2(pixel % size, pixel / size);
    for (uint tile = per_thread(0u); tile < tiles; ++tile)
        all_tiles += texelFetch(drawn, ivec2(at.x, at.y + tile * size), 0);
    sum[pixel] += weight * all_tiles;
}
