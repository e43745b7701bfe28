#ifndef WINGBEAT_CLIP_H
#define WINGBEAT_CLIP_H

// A clip's numbers, its time, and the tracks that hold a row for each of its frames.

#include "wingbeat_common.h"

#define WB_DENSE 0
#define WB_BASIS 1
#define WB_BONE 2
// These two are played by wingbeat_wind.h. They have no terms, so wb_vertex() gives the still mesh.
#define WB_PIVOTS 3
#define WB_COLOURS 4

#define WB_LINEAR 0
#define WB_STEP 1
#define WB_JUMP 2
#define WB_CUBIC 3

// One clip in the page of the mesh being drawn. The fields are the manifest's, but that with a `rest_step`,
// `cluster` holds the bits of minus that.
struct WbClip {
    float duration, period;
    int frames, blend, loop, encoding, width_bits, slots;
    float3 origin;
    float step, turn_step, travel_step;
    int table, track, track_width, cluster, terms, turn_terms, travel, travel_frames, motion, motion_frames;
};

// From the six float4s that a host passes for a clip. Define WB_ENCODING as the bake's to compile only that one.
WbClip wb_clip(float4 a, float4 b, float4 c, float4 d, float4 e, float4 f) {
    WbClip clip;
    clip.duration = a.x;
    clip.period = a.y;
    clip.frames = int(a.z);
    clip.blend = int(a.w);
    clip.loop = int(b.x);
#ifdef WB_ENCODING
    clip.encoding = WB_ENCODING;
#else
    clip.encoding = int(b.y);
#endif
    clip.width_bits = int(b.z);
    clip.slots = int(b.w);
    clip.origin = c.xyz;
    clip.step = c.w;
    clip.table = int(d.x);
    clip.track = int(d.y);
    clip.track_width = int(d.z);
    clip.cluster = d.w < 0.0 ? WB_BITS(d.w) : int(d.w);
    clip.terms = int(e.x);
    clip.turn_terms = int(e.y);
    clip.turn_step = e.z;
    clip.travel_step = e.w;
    clip.travel = int(f.x);
    clip.travel_frames = int(f.y);
    clip.motion = int(f.z);
    clip.motion_frames = int(f.w);
    return clip;
}

// The same, from an array in which the six start at `at`. One line, since GLSL 330 cannot continue one.
#define WB_CLIP(all, at) wb_clip(all[at], all[at + 1], all[at + 2], all[at + 3], all[at + 4], all[at + 5])

// Any time, as a time within the clip: wrapped if it loops, else held at its ends.
float wb_clip_time(WbClip clip, float time) {
    if (clip.loop != 0 && clip.duration > 0.0)
        time -= floor(time / clip.duration) * clip.duration;
    return clamp(time, 0.0, clip.duration);
}

// The rows of a track that make up one instant.
struct WbRows {
    int first;
    int count;
    float4 weights;
};

// The rows at `time`, of a track whose frames cover `span` seconds. If the clip is longer, they repeat.
WbRows wb_rows(WbClip clip, float span, int frames, int blend, float time) {
    float at = span > 0.0 ? wb_clip_time(clip, time) / span * float(frames) : 0.0;
    // A time that rounding left just short of a step counts as on it.
    float grace = blend == WB_STEP || blend == WB_JUMP ? 0.001 + at * 3e-7 : 0.0;
    if (span < clip.duration)
        at -= floor((at + grace) / float(frames)) * float(frames);
    int frame = clamp(int(at + grace), 0, frames);
    // The end of the track is the end of a blend between its last two rows.
    int ended = blend != WB_STEP && frame == frames ? 1 : 0;
    float share = blend == WB_STEP ? 0.0 : saturate(at - float(frame - ended));

    WbRows rows;
    rows.first = (blend == WB_JUMP ? 2 * frame : frame) - ended;
    rows.count = blend == WB_STEP ? 1 : 2;
    rows.weights = float4(1.0 - share, share, 0.0, 0.0);
    if (blend == WB_CUBIC) {
        // Lagrange's cubic through four rows, which slide inward at the ends of the track.
        rows.first = clamp(frame - 1, 0, frames - 3);
        rows.count = 4;
        float4 d = at - float(rows.first) - float4(0.0, 1.0, 2.0, 3.0);
        rows.weights = d.yxxx * d.zzyy * d.wwwz * float4(-1.0, 3.0, -3.0, 1.0) / 6.0;
    }
    return rows;
}

WbRows wb_frame_rows(WbClip clip, float time) {
    return wb_rows(clip, clip.period, clip.frames, clip.blend, time);
}

int wb_slot(float2 lookup) {
    return int(lookup.x + 0.5) + 1024 * int(lookup.y + 0.5);
}

int2 wb_texel(WbClip clip, int index) {
    return int2(index & ((1 << clip.width_bits) - 1), index >> clip.width_bits);
}

// A texel's four whole numbers. Each is the place of its half among all halves, counted from the smallest normal one.
float4 wb_codes(WB_TEXTURE(animation), WbClip clip, int index) {
    float4 halves = WB_FETCH(animation, wb_texel(clip, index));
    // A float has 13 more bits of mantissa than a half. The smallest normal half, 2^-14, has the float exponent 113,
    // and is code 1.
    const int before_first = (113 << 10) - 1;
    return sign(halves) * float4((WB_BITS(abs(halves)) >> 13) - before_first);
}

// One column of a track, blended. `first` is the column's texel in row 0.
float4 wb_blend_rows(WB_TEXTURE(animation), WbClip clip, WbRows rows, int first, int width) {
    int index = first + rows.first * width;
    float4 sum = rows.weights.x * wb_codes(animation, clip, index);
    for (int i = 1; i < rows.count; ++i)
        sum += rows.weights[i] * wb_codes(animation, clip, index + i * width);
    return sum;
}

float4 wb_track(WB_TEXTURE(animation), WbClip clip, WbRows rows, int column) {
    return wb_blend_rows(animation, clip, rows, clip.track + column, clip.track_width);
}

// A position in two columns: whole steps, and the rest.
float3 wb_fine_position(WB_TEXTURE(animation), WbClip clip, WbRows rows, int first, int width) {
    return wb_blend_rows(animation, clip, rows, first, width).xyz +
           wb_blend_rows(animation, clip, rows, first + 1, width).xyz / 32768.0;
}

// How far the whole body has gone. It is stored apart, so that a long journey costs the vertices no precision.
float3 wb_travel(WB_TEXTURE(animation), WbClip clip, float time) {
    if (clip.travel_frames == 0)
        return float3(0.0, 0.0, 0.0);
    WbRows rows =
        wb_rows(clip, clip.duration, clip.travel_frames, clip.blend == WB_CUBIC ? WB_LINEAR : clip.blend, time);
    return clip.travel_step * wb_fine_position(animation, clip, rows, clip.travel, 2);
}

// Where a socket's bone is. `clip` holds the socket's numbers. Six fetches.
WbAnchor wb_socket(WB_TEXTURE(track), WbClip clip, float time) {
    WbRows rows = wb_frame_rows(clip, time);
    WbAnchor socket;
    socket.position = clip.step * wb_fine_position(track, clip, rows, 0, 3);
    socket.rotation = wb_unit(wb_track(track, clip, rows, 2));
    return socket;
}

#endif
