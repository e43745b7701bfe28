#ifndef WINGBEAT_RIBBONS_H
#define WINGBEAT_RIBBONS_H

// Ribbons: strips of light. Play their meshes with wb_vertex(), and add them to the scene in any order, both sides,
// with the depth tested but not written. The host samples their four textures itself, so that they get mipmaps.

#include "wingbeat_playback.h"

struct WbRibbons {
    float lag;    // Seconds by which the farthest tip trails the instance.
    float reach;  // The farthest that this moves it. The clips' bounds allow for it.
    float2 speed; // Of the wave and of the pattern, in tiles a second.
    float pattern_scale;
    float brightness;
    float bloom;
};

// From the manifest's `ribbons.parameters`.
WbRibbons wb_ribbons(float4 first, float4 second) {
    WbRibbons ribbons;
    ribbons.lag = first.x;
    ribbons.reach = first.y;
    ribbons.speed = first.zw;
    ribbons.pattern_scale = second.x;
    ribbons.brightness = second.y;
    ribbons.bloom = second.z;
    return ribbons;
}

// What to add to a vertex's position. `freedom` is U of its third UV set: 0 at a root, and at most 1. `velocity` is
// the instance's own, in the model's space.
float3 wb_ribbon_lag(WbRibbons ribbons, float freedom, float3 velocity) {
    float3 trail = -ribbons.lag * velocity;
    return trail * (freedom * ribbons.reach / sqrt(ribbons.reach * ribbons.reach + dot(trail, trail) + 1e-12));
}

// Where to sample the wave (xy) and the pattern (zw), from the first UV set. `clock` is that of wb_play().
// A game passes 0 as `repeat`. Otherwise the speeds are rounded, so that the picture repeats in that many seconds.
float4 wb_ribbon_uvs(WbRibbons ribbons, float2 uv, float2 clock, float repeat) {
    float2 speed = ribbons.speed;
    if (repeat > 0.0)
        speed = floor(speed * repeat + 0.75) / repeat;
    float wave = uv.x - wb_cycles(clock, speed.x);
    float pattern = uv.x * ribbons.pattern_scale - wb_cycles(clock, speed.y);
    return float4(wave, uv.y, pattern, uv.y);
}

// Linear light. Add both to the scene; or, where bloom has a buffer of its own, add `bloom` to that.
struct WbGlow {
    float3 light;
    float3 bloom;
};

// The first four are texels, as linear values; `fade` and `bloom` are sampled at the second UV set. `colour` is the
// vertex colour, whose alpha is 1 on a strand and 0 on a plain fill plane. `facing` is the dot product of the unit
// normal and the unit direction to the eye.
WbGlow wb_ribbon_glow(WbRibbons ribbons, float4 wave, float4 pattern, float4 fade, float4 bloom, float4 colour,
                      float facing) {
    // Edge-on, a strip would show as a hard line.
    float3 mask = fade.xyz * (fade.w * smoothstep(0.0, 0.3, abs(facing)));
    float3 strand = wave.xyz * pattern.xyz * (wave.w * pattern.w);
    WbGlow glow;
    glow.light = ribbons.brightness * colour.xyz * mask * lerp(float3(1.0, 1.0, 1.0), strand, colour.w);
    glow.bloom = ribbons.bloom * bloom.xyz * mask * (bloom.w * lerp(0.25, 1.0, wave.w * colour.w));
    return glow;
}

#endif
