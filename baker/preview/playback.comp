#version 450
#include "baker/gpu/kernel.glsl"

layout(constant_id = 0) const uint variant = 0;
#define WB_ENCODING int(variant)
#include "runtime_shaders/wingbeat_motion.h"

struct Played {
    vec4 position, previous_position, normal, tangent, motion;
};

layout(binding = 0) uniform Parameters {
    vec4 clip_numbers[6];
    float time, elapsed;
    bool has_motion;
};
layout(binding = 1) uniform sampler2D animation;
layout(binding = 2) uniform sampler2D motions;
// Three a vertex: position and the lookup's U, normal and its V, tangent.
layout(binding = 3) readonly buffer Vertices {
    mat3x4 vertices[];
};
layout(binding = 4) writeonly buffer Results {
    Played results[];
};

void run(uint index) {
    WbClip clip = PER_THREAD_CLIP(clip_numbers);
    mat3x4 given = vertices[index];
    vec2 lookup = vec2(given[0].w, given[1].w);
    WbVertex mesh = WbVertex(given[0].xyz, given[1].xyz, given[2]);
    WbVertex vertex = wb_vertex(animation, clip, mesh, lookup, time);
    vec3 previous = wb_previous_position(animation, clip, mesh.position, lookup, time, elapsed);
    results[index] =
        Played(vec4(vertex.position, 1.0), vec4(previous, 1.0), vec4(vertex.normal, 0.0), vertex.tangent, vec4(0.0));
    if (has_motion) {
        WbMotion motion = wb_motion(motions, clip, lookup, time);
        results[index].motion = vec4(motion.velocity, motion.extent);
    }
}
