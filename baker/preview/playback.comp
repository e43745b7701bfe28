#version 450
#include "baker/gpu/kernel.glsl"
#include "runtime_shaders/wingbeat_vat.h"

struct Played {
    vec4 position, previous_position, normal, tangent, motion;
};

layout(binding = 0) uniform Parameters {
    WbClip clip;
    float time, elapsed;
    bool has_motion;
};
layout(binding = 1) uniform sampler2D positions;
layout(binding = 2) uniform sampler2D tangent_frames;
layout(binding = 3) uniform sampler2D motions;
layout(binding = 4) readonly buffer Lookups {
    vec2 lookups[];
};
layout(binding = 5) writeonly buffer Results {
    Played results[];
};

void run(uint index) {
    WbVertex vertex = wb_vertex(positions, tangent_frames, clip, lookups[index], time);
    WbMotion motion = wb_motion(motions, clip, lookups[index], time);
    results[index] = Played(
        vec4(vertex.position, 1.0), vec4(wb_previous_position(positions, clip, lookups[index], time, elapsed), 1.0),
        vec4(vertex.normal, 0.0), vertex.tangent, has_motion ? vec4(motion.velocity, motion.extent) : vec4(0.0));
}
