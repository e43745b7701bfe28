#version 450
// Reads a flowmap with the runtime shader.
#include "baker/gpu/kernel.glsl"
#include "runtime_shaders/wingbeat_flow.h"

layout(binding = 1) uniform sampler2D flowmap;
layout(binding = 2) readonly buffer Uvs {
    vec2 uvs[];
};
layout(binding = 3) writeonly buffer Flows {
    vec4 flows[];
};

void run(uint thread) {
    WbFlow flow = wb_flow(flowmap, uvs[thread]);
    flows[thread] = vec4(flow.stroke, flow.normal_speed, flow.speed);
}
