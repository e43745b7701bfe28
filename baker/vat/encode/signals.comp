#version 450
// The signals of one vertex.
#include "signals.glsl"

void run(uint thread) {
    Track track = start_track(thread);
    uint row = per_thread(first_pose);
    do {
        add_row(track, row, four_joints(track.vertex, row));
    } while (++row < end_pose);
    end_track(track);
}
