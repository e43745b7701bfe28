#ifndef WINGBEAT_VAT_H
#define WINGBEAT_VAT_H

// Vertex animation. Everything is a pure function of time, in the model's space.

#include "wingbeat_common.h"

// From the manifest: a clip, and the page of the mesh being drawn.
struct WbClip {
    float3 origin;
    float duration;
    float3 step;
    int frames;
    int first_row;
    int blend; // 0 linear, 1 step, 2 jump
    int loop;
    int slots;
    int width; // Of the page's textures.
};

// Where one vertex is stored at one time.
struct WbTexels {
    int2 before;
    int2 after;
    float share;
};

struct WbVertex {
    float3 position;
    float3 normal;
    float4 tangent; // bitangent = cross(normal, tangent.xyz) * tangent.w
};

struct WbMotion {
    float3 velocity; // Metres a second of clip time.
    float extent;    // Of the path within this frame, in metres.
};

// Any time, as a time within the clip: wrapped if it loops, else held at its ends.
float wb_clip_time(WbClip clip, float time) {
    if (clip.loop != 0 && clip.duration > 0.0)
        time -= floor(time / clip.duration) * clip.duration;
    return clamp(time, 0.0, clip.duration);
}

// `lookup` is the vertex's lookup UV.
WbTexels wb_locate(WbClip clip, float2 lookup, float time) {
    float at = clip.duration > 0.0 ? wb_clip_time(clip, time) / clip.duration * float(clip.frames) : 0.0;
    // A time that rounding left just short of a step counts as on it.
    int frame = min(int(clip.blend == 0 ? at : at + 0.001 + at * 3e-7), clip.frames);
    int row = clip.first_row + (clip.blend == 2 ? 2 * frame : frame);
    int before = row * clip.slots + int(lookup.x + 0.5) + 1024 * int(lookup.y + 0.5);
    int after = clip.blend == 1 || frame == clip.frames ? before : before + clip.slots;

    WbTexels texels;
    texels.before = int2(before % clip.width, before / clip.width);
    texels.after = int2(after % clip.width, after / clip.width);
    texels.share = saturate(at - float(frame));
    return texels;
}

// RGB hold the top 12 bits of each axis and alpha the low 4 of all three, as whole numbers.
float3 wb_position_code(float4 texel) {
    float4 whole = texel + 2048.0;
    float3 shifted = floor(whole.w * float3(1.0, 0.0625, 0.00390625));
    return 16.0 * whole.xyz + shifted - 16.0 * float3(shifted.yz, 0.0);
}

float3 wb_blend_positions(WB_TEXTURE(positions), WbClip clip, WbTexels texels) {
    float3 before = wb_position_code(WB_FETCH(positions, texels.before));
    float3 after = wb_position_code(WB_FETCH(positions, texels.after));
    return clip.origin + clip.step * lerp(before, after, texels.share);
}

// Two fetches.
float3 wb_position(WB_TEXTURE(positions), WbClip clip, float2 lookup, float time) {
    return wb_blend_positions(positions, clip, wb_locate(clip, lookup, time));
}

// Where the vertex was `elapsed` seconds of clip time ago, for motion vectors.
float3 wb_previous_position(WB_TEXTURE(positions), WbClip clip, float2 lookup, float time, float elapsed) {
    return wb_position(positions, clip, lookup, time - elapsed);
}

// Four fetches.
WbVertex wb_vertex(WB_TEXTURE(positions), WB_TEXTURE(tangent_frames), WbClip clip, float2 lookup, float time) {
    WbTexels texels = wb_locate(clip, lookup, time);
    float4 before = WB_FETCH(tangent_frames, texels.before);
    float4 rotation = wb_blend_rotations(before, WB_FETCH(tangent_frames, texels.after), texels.share);

    WbVertex result;
    result.position = wb_blend_positions(positions, clip, texels);
    result.normal = wb_rotate(rotation, float3(0.0, 0.0, 1.0));
    result.tangent = float4(wb_rotate(rotation, float3(1.0, 0.0, 0.0)), before.w < 0.0 ? -1.0 : 1.0);
    return result;
}

// Two fetches.
WbMotion wb_motion(WB_TEXTURE(motion), WbClip clip, float2 lookup, float time) {
    WbTexels texels = wb_locate(clip, lookup, time);
    float4 before = WB_FETCH(motion, texels.before);

    WbMotion result;
    result.velocity = lerp(before.xyz, WB_FETCH(motion, texels.after).xyz, texels.share);
    result.extent = before.w;
    return result;
}

#endif
