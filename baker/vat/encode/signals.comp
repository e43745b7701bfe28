#version 450
// The signals of one vertex.
#include "signals.glsl"

void run(uint thread) {
    Track track = start_track(thread);
    for (uint row = per_thread(first_pose); row < end_pose; ++row)
        add_row(track, row, four_joints(track.vertex, row));
    end_track(track);
}
