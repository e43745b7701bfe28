// How one instance of a Flock plays, in GLSL that takes everything as arguments, so that both renderers can call it.

export const instance = `
#include "wingbeat_blur.h"
#include "wingbeat_playback.h"
#include "wingbeat_tiers.h"

struct WbInstance {
    vec4 player, other; // Clip, mode, speed and phase.
    vec4 clocks;        // Of the two players.
    vec4 tier;          // The other player's share, the blur's weight, the copy, and how many there are.
};

struct WbBeat {
    float shutter, jitter, period;
    int repeats;
};

// Where a blur is, and what the shutter sees of it.
struct WbPlace {
    WbAnchor anchor;
    WbWindow window;
};

WbClip wbStoredClip(sampler2D clips, vec4 player) {
    vec4 numbers[6];
    for (int i = 0; i < 6; ++i)
        numbers[i] = texelFetch(clips, ivec2(i, int(player.x)), 0);
    return WB_CLIP(numbers, 0);
}

WbClip wbClipOf(sampler2D clips, vec4 player) {
    WbClip clip = wbStoredClip(clips, player);
    clip.loop = int(player.y) == WB_LOOP ? 1 : 0;
    return clip;
}

float wbTimeOf(WbClip clip, vec4 player, vec2 clock) {
    return wb_play(clip, WbPlayer(int(player.y), player.z, player.w, 0.0), clock);
}

WbAnchor wbAnchorAt(sampler2D anchors, WbClip clip, float time) {
    return wb_anchor(anchors, textureSize(anchors, 0).x, wb_clip_time(clip, time) / clip.duration);
}

WbVertex wbFaded(sampler2D clips, sampler2D animation, WbInstance one, WbVertex rest, vec2 lookup, WbVertex vertex) {
    if (one.tier.x <= 0.0)
        return vertex;
    WbClip other = wbClipOf(clips, one.other);
    float then = wbTimeOf(other, one.other, one.clocks.zw);
    return wb_crossfade(vertex, wb_vertex(animation, other, rest, lookup, then), one.tier.x);
}

WbVertex wbSharp(sampler2D clips, sampler2D animation, WbInstance one, WbVertex rest, vec2 lookup) {
    WbClip clip = wbClipOf(clips, one.player);
    WbVertex vertex = wb_vertex(animation, clip, rest, lookup, wbTimeOf(clip, one.player, one.clocks.xy));
    return wbFaded(clips, animation, one, rest, lookup, vertex);
}

WbVertex wbSmeared(sampler2D clips, sampler2D animation, WbInstance one, WbVertex rest, vec2 lookup,
                   sampler2D anchors, WbBeat beat) {
    WbClip clip = wbClipOf(clips, one.player);
    float now = wbTimeOf(clip, one.player, one.clocks.xy);
    float time = wb_smear_time(now, beat.shutter * abs(one.player.z), beat.period / float(beat.repeats),
                               int(one.tier.z), int(one.tier.w), beat.jitter);
    WbVertex vertex = wb_vertex(animation, clip, rest, lookup, time);
    vertex.position = wb_carry(wbAnchorAt(anchors, clip, time), wbAnchorAt(anchors, clip, now), vertex.position);
    return wbFaded(clips, animation, one, rest, lookup, vertex);
}

WbPlace wbPlaceOf(sampler2D clips, WbInstance one, sampler2D anchors, WbBeat beat) {
    WbClip clip = wbClipOf(clips, one.player);
    float time = wbTimeOf(clip, one.player, one.clocks.xy);
    return WbPlace(wbAnchorAt(anchors, clip, time),
                   wb_window(beat.period, beat.repeats, time, beat.shutter * abs(one.player.z)));
}`;

/** `eye` is the camera's, in a shadow's pass too. */
export const breeze = `
#include "wingbeat_wind.h"

WbBreeze wbBreezeOf(WbFoliage plant, WbWind wind, mat4 world, vec3 eye, float disableDistance) {
    float range = distance(eye, world[3].xyz);
    float stillness = disableDistance > 0.0 ? wb_stillness(range / disableDistance, 0.7, 1.0) : 0.0;
    return wb_breeze(plant, wind, world[3].xyz, world[0].xyz, world[1].xyz, world[2].xyz, stillness);
}`;

/** `copy` is the last three numbers of an instance's tier. */
export const smear = `
#include "wingbeat_smear.h"

bool wbDraws(ivec2 pixel, vec3 copy, bool resolved) {
    WbTiers tiers = WbTiers(int(copy.z), copy.x);
    return resolved ? wb_smear_owns(pixel, int(copy.y), tiers) : wb_smear_keeps(pixel.x, pixel.y, int(copy.y), tiers);
}`;
