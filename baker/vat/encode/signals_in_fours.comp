#version 450
// The signals of four vertices that have the same joints, which are then fetched once for all.
#include "signals.glsl"

layout(binding = 13) uniform samplerBuffer fours;

void run(uint thread) {
    uvec4 indices = uvec4(texelFetch(fours, int(thread)));
    Track a = start_track(indices.x), b = start_track(indices.y), c = start_track(indices.z),
          d = start_track(indices.w);
    uint row = per_thread(first_pose);
    do {
        FourJoints joints = four_joints(a.vertex, row);
        add_row(a, row, joints);
        add_row(b, row, joints);
        add_row(c, row, joints);
        add_row(d, row, joints);
    } while (++row < end_pose);
    end_track(a);
    end_track(b);
    end_track(c);
    end_track(d);
}
