#version 450
#include "baker/gpu/kernel.glsl"
#include "runtime_shaders/wingbeat_ribbons.h"

layout(binding = 0) uniform Parameters {
    vec4 first, second, velocity;
};
// A position, and its freedom.
layout(binding = 1) buffer Vertices {
    vec4 vertices[];
};

void run(uint index) {
    vertices[index].xyz += wb_ribbon_lag(wb_ribbons(first, second), vertices[index].w, velocity.xyz);
}
