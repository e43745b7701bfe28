// One vertex's offsets and turns through a batch of rows, and the box around its path.
#include "baker/sample/skin_counts.glsl"

layout(binding = 0) uniform Parameters {
    SKIN_COUNTS;
    vec3 origin;
    float codes_per_metre, codes_per_turn;
    uint row_count;
};
#include "baker/sample/skin.glsl"
#include "baker/vat/study/vertices.glsl"

const uint ranges_only = 0u, as_floats = 1u, as_codes = 2u;
const uint tile_width = 32u; // As in signals.h.

layout(binding = 9) uniform samplerBuffer rest;
// The lower corner, the upper corner, the rest position and the last turn.
layout(binding = 10) buffer Paths {
    mat4 paths[];
};
// Floats, or a texel of codes for the offset and one for the turn.
layout(binding = 11) writeonly buffer Offsets {
    uvec4 offsets[];
};
layout(binding = 12) writeonly buffer Turns {
    vec4 turns[];
};

// As write_codes() in formats/codes.h.
uvec2 pack_codes(vec4 values) {
    // Signed, which CPUs convert to in one step.
    ivec4 size = ivec4(min(abs(values), 30720.0) + 0.5);
    uvec4 halves = uvec4(-size >> 31 & (size + 0x3FF | floatBitsToInt(values) >> 16 & 0x8000));
    return halves.xz | halves.yw << 16;
}

struct Track {
    RigVertex vertex;
    vec4 mesh; // Its position, and its handedness.
    vec4 from, last;
    vec3 lower, upper;
};

Track start_track(uint index) {
    WbVertex mesh = rest_vertex(rest, index);
    return Track(rig_vertex(index), vec4(mesh.position, mesh.tangent.w), tangent_frame_of(mesh), paths[index][3],
                 paths[index][0].xyz, paths[index][1].xyz);
}

void add_row(inout Track track, uint row, FourJoints joints) {
    Sample posed = skin(track.vertex, row, joints);
    track.lower = min(track.lower, posed.position);
    track.upper = max(track.upper, posed.position);
    if (own_variant == ranges_only)
        return;
    uint index = track.vertex.index;
    vec3 offset = posed.position - track.mesh.xyz - origin;
    vec4 turn = turn_between(track.from, posed.frame);
    track.last = dot(turn, track.last) < 0.0 ? -turn : turn;
    if (own_variant == as_floats) {
        offsets[row * vertex_count + index] = floatBitsToUint(vec4(offset, 0.0));
        turns[row * vertex_count + index] = track.last - vec4(0.0, 0.0, 0.0, 1.0);
    } else {
        uint at = (index / tile_width * row_count + row) * tile_width + index % tile_width;
        offsets[at] = uvec4(pack_codes(vec4(offset * codes_per_metre, posed.frame.w * track.mesh.w < 0.0 ? -1.0 : 1.0)),
                            pack_codes(track.last * codes_per_turn));
    }
}

void end_track(Track track) {
    paths[track.vertex.index] = mat4(vec4(track.lower, 0.0), vec4(track.upper, 0.0), track.mesh, track.last);
}
