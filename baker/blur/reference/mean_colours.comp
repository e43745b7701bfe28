#version 450
// Averages the colours that photograph.comp found nearest in one pixel.
#include "baker/gpu/kernel.glsl"
#include "views.glsl"

layout(binding = 1) readonly buffer Nearest {
    uint nearest[];
};
layout(binding = 2) writeonly buffer Colours {
    vec4 colours[];
};

void run(uint pixel) {
    vec4 sum = vec4(0.0);
    for (uint pose = 0u; pose < colour_poses; ++pose) {
        uint code = nearest[colour_poses * pixel + pose];
        vec3 root = vec3(uvec3(code) >> uvec3(14, 7, 0) & 127u) / 127.0;
        sum += code == 0xFFFFFFFFu ? vec4(0.0) : vec4(root * root * root, 1.0);
    }
    colours[pixel] = vec4(sum.rgb / max(sum.a, 1.0), sum.a);
}
