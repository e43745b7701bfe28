#version 450
// Adds a batch of instants to one vertex's moments of velocity, and derives its stroke so far. An instant is two poses,
// just before it and just after.
#include "baker/sample/skin_counts.glsl"

layout(binding = 0) uniform Parameters {
    SKIN_COUNTS;
    float weight;
};
#include "baker/sample/skin.glsl"

// For each pose, 1 / the time since the last, or 0 if it starts an instant.
layout(binding = 9) uniform samplerBuffer rates;
// The moments, and the last pose's position and tangent frame.
layout(binding = 10) buffer Moments {
    mat4 moments[];
};
layout(binding = 11) writeonly buffer Strokes {
    vec4 strokes[];
};

// Where a surface goes equally both ways, its stroke is the way it goes while moving down or forward.
const vec3 power_stroke = vec3(0.1, -0.85, 0.5);

void run(uint vertex) {
    vec4 squares = moments[vertex][0]; // xx, xy, yy and zz, in the tangent frame.
    vec4 leans = moments[vertex][1];   // The mean of xy, and its correlation with the power stroke.
    Sample last = Sample(moments[vertex][2].xyz, moments[vertex][3], false);
    RigVertex rigged = rig_vertex(vertex);
    uint pose = per_thread(first_pose);
    do {
        Sample posed = skin(rigged, pose);
        float rate = texelFetch(rates, int(pose)).x;
        vec3 velocity = (posed.position - last.position) * rate;
        vec3 local = rate > 0.0 ? wb_unrotate(wb_blend_rotations(last.frame, posed.frame, 0.5), velocity) : vec3(0.0);
        last = posed;
        squares += weight * local.xxyz * local.xyyz;
        leans += weight * vec4(local.xy, local.xy * dot(velocity, power_stroke));
    } while (++pose < end_pose);
    moments[vertex] = mat4(squares, leans, vec4(last.position, 0.0), last.frame);

    // The larger eigenvalue of the in-surface moments, and its axis.
    float half_gap = 0.5 * (squares.x - squares.z);
    float radius = length(vec2(half_gap, squares.y));
    vec2 axis = half_gap >= 0.0 ? vec2(half_gap + radius, squares.y) : vec2(squares.y, radius - half_gap);
    axis = radius > 1e-18 ? normalize(axis) : vec2(1.0, 0.0);
    float speed = sqrt(squares.x + squares.z + squares.w);
    float side = dot(axis, 4.0 * speed * leans.xy + leans.zw) < 0.0 ? -1.0 : 1.0;
    strokes[vertex] = vec4(side * axis * sqrt(0.5 * (squares.x + squares.z) + radius), sqrt(squares.w), speed);
}
