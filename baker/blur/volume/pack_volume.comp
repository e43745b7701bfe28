#version 450
// Makes one texel of the atlas, as docs/format.md lays it out.
#include "atlas.glsl"
#include "baker/gpu/kernel.glsl"
#include "runtime_shaders/wingbeat_volume_box.h"

layout(binding = 0) uniform Parameters {
    WbVolume volume;
    vec2 constants;
};
layout(binding = 1) readonly buffer Amounts {
    vec2 amounts[];
};
layout(binding = 2) uniform samplerBuffer cells; // CoarseCell
layout(binding = 3) writeonly buffer Texels {
    uint texels[];
};

// A CPU divides whole numbers lane by lane. This is exact below a few million.
ivec2 quotient(ivec2 numbers, ivec2 divisors) {
    return ivec2((vec2(numbers) + 0.5) / vec2(divisors));
}

vec4 coarse_texel(ivec2 in_tile, int slice, ivec3 size) {
    ivec2 layer = quotient(in_tile, size.xy);
    uint index = index_of(ivec3(in_tile - layer * size.xy, slice), size);
    vec4 held = texelFetch(cells, 4 * int(index) + 2 * layer.y + layer.x);
    return layer.y == 0 ? vec4((127.0 * held.xyz + 128.0) / 255.0, held.w) : vec4(sqrt(held.rgb), constants[layer.x]);
}

vec2 stored_amounts(ivec3 voxel, ivec3 voxels) {
    vec2 own = amounts[index_of(voxel, voxels)];
    // An empty voxel is filtered with its neighbours, so it divides between the strokes as they do.
    int cell = 4 * int(index_of(voxel / 2, voxels / 2));
    vec2 strokes =
        own.x + own.y > 0.0 ? own : vec2(texelFetch(cells, cell + 2).w, texelFetch(cells, cell + 3).w) + 1e-30;
    return vec2(sqrt(own.x + own.y), strokes.x / (strokes.x + strokes.y));
}

void run(uint thread) {
    ivec3 voxels = ivec3(volume.voxels);
    int across = voxels.z / 2;
    int row = int(thread) / (across * voxels.x);
    ivec2 texel = ivec2(int(thread) - row * across * voxels.x, row);
    ivec2 tile = quotient(texel, voxels.xy), in_tile = texel - tile * voxels.xy;
    int slice = min(tile.y * across + tile.x, voxels.z - 1);
    vec4 both = vec4(stored_amounts(ivec3(in_tile, slice), voxels),
                     stored_amounts(ivec3(in_tile, min(slice + 1, voxels.z - 1)), voxels));
    texels[thread] = packUnorm4x8(tile.y < 2 ? both : coarse_texel(in_tile, tile.x, voxels / 2));
}
