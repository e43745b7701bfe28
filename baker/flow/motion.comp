#version 450
// One vertex's motion texel in one row.
#include "baker/gpu/halves.glsl"
#include "baker/gpu/kernel.glsl"
#include "baker/sample/path_ends.glsl"

layout(binding = 0) uniform Parameters {
    uint vertex_count;
};
layout(binding = 1) uniform samplerBuffer positions;
// For each row: its first pose, its end pose, and 1 / the time between its first two poses.
// Those two give the velocity; the rest are the frame's path.
layout(binding = 2) uniform samplerBuffer rows;
layout(binding = 3) writeonly buffer Texels {
    uvec2 texels[];
};

vec3 position(uint pose, uint vertex) {
    return texelFetch(positions, int(pose * vertex_count + vertex)).xyz;
}

void run(uint thread) {
    uint vertex = thread % vertex_count;
    vec4 row = texelFetch(rows, int(thread / vertex_count));
    vec3 velocity = (position(uint(row.x) + 1u, vertex) - position(uint(row.x), vertex)) * row.z;
    mat2x3 ends = path_ends(positions, vertex_count, vertex, uvec2(row.x + 2.0, row.y));
    texels[thread] = pack_texel(vec4(velocity, distance(ends[0], ends[1])));
}
