#version 450
// How far one vertex sweeps.
#include "baker/gpu/kernel.glsl"
#include "baker/sample/path_ends.glsl"

layout(binding = 0) uniform Parameters {
    uint vertex_count, pose_count;
};
layout(binding = 1) uniform samplerBuffer positions;
layout(binding = 2) writeonly buffer Sweeps {
    float sweeps[];
};

void run(uint vertex) {
    mat2x3 ends = path_ends(positions, vertex_count, vertex, uvec2(0u, pose_count));
    sweeps[vertex] = distance(ends[0], ends[1]);
}
