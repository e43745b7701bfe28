#version 450
// One vertex's offsets and turns through a batch of rows, and the box around its path.
#include "baker/sample/skin_counts.glsl"

layout(binding = 0) uniform Parameters {
    SKIN_COUNTS;
    vec3 origin;
    float step, turn_step;
};
#include "baker/sample/skin.glsl"
#include "baker/vat/study/vertices.glsl"

const uint ranges_only = 0u, as_floats = 1u, as_codes = 2u;

layout(binding = 9) uniform samplerBuffer rest;
// The lower corner, the upper corner, the rest position and the last turn.
layout(binding = 10) buffer Paths {
    mat4 paths[];
};
// A texel of codes is one element, and a vec4 is two.
layout(binding = 11) writeonly buffer Offsets {
    uvec2 offsets[];
};
layout(binding = 12) writeonly buffer Turns {
    uvec2 turns[];
};

// As write_codes() in formats/codes.h.
uvec2 pack_codes(vec4 values) {
    uvec4 size = uvec4(min(abs(values), 30720.0) + 0.5);
    uvec4 halves = min(size, 1u) * ((size + 0x3FFu) | floatBitsToUint(values) >> 31 << 15);
    return halves.xz | halves.yw << 16;
}

void run(uint index) {
    RigVertex vertex = rig_vertex(index);
    WbVertex mesh = rest_vertex(rest, index);
    vec4 from = tangent_frame_of(mesh);
    vec3 lower = paths[index][0].xyz, upper = paths[index][1].xyz;
    vec4 last = paths[index][3];
    for (uint row = first_pose; row < end_pose; ++row) {
        Sample posed = skin(vertex, row);
        lower = min(lower, posed.position);
        upper = max(upper, posed.position);
        if (own_variant == ranges_only)
            continue;
        uint at = row * vertex_count + index;
        vec3 offset = posed.position - mesh.position - origin;
        vec4 turn = turn_between(from, posed.frame);
        last = dot(turn, last) < 0.0 ? -turn : turn;
        if (own_variant == as_codes) {
            offsets[at] = pack_codes(vec4(offset / step, posed.frame.w * mesh.tangent.w < 0.0 ? -1.0 : 1.0));
            turns[at] = pack_codes(last / turn_step);
        } else {
            offsets[2u * at] = floatBitsToUint(offset.xy);
            offsets[2u * at + 1u] = floatBitsToUint(vec2(offset.z, 0.0));
            turns[2u * at] = floatBitsToUint(last.xy);
            turns[2u * at + 1u] = floatBitsToUint(last.zw - vec2(0.0, 1.0));
        }
    }
    paths[index] = mat4(vec4(lower, 0.0), vec4(upper, 0.0), vec4(mesh.position, 0.0), last);
}
