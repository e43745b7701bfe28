#version 450
// Adds a batch of instants to one vertex's moments of velocity, and derives its stroke so far.
#include "baker/gpu/kernel.glsl"
#include "runtime_shaders/wingbeat_common.h"

layout(binding = 0) uniform Parameters {
    uint vertex_count, instant_count;
    float weight;
};
// Two poses an instant, just before it and just after.
layout(binding = 1) uniform samplerBuffer positions;
layout(binding = 2) uniform samplerBuffer tangent_frames;
layout(binding = 3) readonly buffer Rates {
    float rates[];
}; // 1 / the time between an instant's poses.
layout(binding = 4) buffer Moments {
    mat2x4 moments[];
};
layout(binding = 5) writeonly buffer Strokes {
    vec4 strokes[];
};

// Where a surface goes equally both ways, its stroke is the way it goes while moving down or forward.
const vec3 power_stroke = vec3(0.1, -0.85, 0.5);

void run(uint vertex) {
    vec4 squares = moments[vertex][0]; // xx, xy, yy and zz, in the tangent frame.
    vec4 leans = moments[vertex][1];   // The mean of xy, and its correlation with the power stroke.
    for (uint instant = per_thread(0u); instant < instant_count; ++instant) {
        int before = int(2u * instant * vertex_count + vertex);
        int after = before + int(vertex_count);
        vec3 velocity = (texelFetch(positions, after).xyz - texelFetch(positions, before).xyz) * rates[instant];
        vec4 frame = wb_blend_rotations(texelFetch(tangent_frames, before), texelFetch(tangent_frames, after), 0.5);
        vec3 local = wb_unrotate(frame, velocity);
        squares += weight * local.xxyz * local.xyyz;
        leans += weight * vec4(local.xy, local.xy * dot(velocity, power_stroke));
    }
    moments[vertex] = mat2x4(squares, leans);

    // The larger eigenvalue of the in-surface moments, and its axis.
    float half_gap = 0.5 * (squares.x - squares.z);
    float radius = length(vec2(half_gap, squares.y));
    vec2 axis = half_gap >= 0.0 ? vec2(half_gap + radius, squares.y) : vec2(squares.y, radius - half_gap);
    axis = radius > 1e-18 ? normalize(axis) : vec2(1.0, 0.0);
    float speed = sqrt(squares.x + squares.z + squares.w);
    float side = dot(axis, 4.0 * speed * leans.xy + leans.zw) < 0.0 ? -1.0 : 1.0;
    strokes[vertex] = vec4(side * axis * sqrt(0.5 * (squares.x + squares.z) + radius), sqrt(squares.w), speed);
}
