#ifndef WINGBEAT_UNITY_INCLUDED
#define WINGBEAT_UNITY_INCLUDED

// The library, and how Unity's materials give it a clip and a time. Nothing here needs a render pipeline.

#define WB_HLSL
#include "wingbeat_cards.hlsl"
#include "wingbeat_motion.hlsl"
#include "wingbeat_playback.hlsl"
#include "wingbeat_ribbons.hlsl"
#include "wingbeat_smear.hlsl"
#include "wingbeat_tiers.hlsl"
#include "wingbeat_volume.hlsl"
#include "wingbeat_wind.hlsl"

// Whole seconds, the rest, and the length of the last frame. WingbeatClock.cs sets it.
float4 _WingbeatClock;

// The direction and the strength; and the gusts' share, size and speed. WingbeatWind.cs sets them. Unset, it is calm.
float4 _WingbeatWind, _WingbeatGusts, _WingbeatWindBefore, _WingbeatGustsBefore;

float2 WingbeatClock(float framesAgo) {
    return _WingbeatClock.xy - float2(0.0, framesAgo * _WingbeatClock.z);
}

// The scene's wind on one instance, now or a frame ago. It has faded out at `disableDistance`, unless that is 0.
WbBreeze WingbeatBreeze(WbFoliage foliage, float4x4 toWorld, float3 eye, float disableDistance, float framesAgo) {
    float4 blow = framesAgo > 0.0 ? _WingbeatWindBefore : _WingbeatWind;
    float4 gusts = framesAgo > 0.0 ? _WingbeatGustsBefore : _WingbeatGusts;
    WbWind wind;
    wind.direction = blow.xyz;
    wind.strength = blow.w;
    wind.gustiness = gusts.x;
    wind.gust_size = max(gusts.y, 1e-3);
    wind.gust_speed = gusts.z;
    float4x4 columns = transpose(toWorld);
    float range = distance(eye, columns[3].xyz);
    float stillness = disableDistance > 0.0 ? wb_stillness(range, 0.7 * disableDistance, disableDistance) : 0.0;
    return wb_breeze(foliage, wind, columns[3].xyz, columns[0].xyz, columns[1].xyz, columns[2].xyz, stillness);
}

// `play` is the clip's number, the phase, the speed and the mode. Each clip is a row of `clips`.
WbClip WingbeatClip(WB_TEXTURE(clips), float4 play) {
    int row = int(play.x + 0.5);
    return wb_clip(WB_LOAD(clips, int2(0, row)), WB_LOAD(clips, int2(1, row)), WB_LOAD(clips, int2(2, row)),
                   WB_LOAD(clips, int2(3, row)), WB_LOAD(clips, int2(4, row)), WB_LOAD(clips, int2(5, row)));
}

// The clip's time, now or a frame ago. While `scripted` is 1, a script advances the phase in the clock's stead.
float WingbeatTime(WbClip baked, float4 play, float scripted, float framesAgo) {
    WbPlayer player;
    player.mode = int(play.w + 0.5);
    player.speed = play.z;
    player.phase = play.y;
    player.steps = 0.0;
    return wb_play(baked, player, (1.0 - scripted) * _WingbeatClock.xy - float2(0.0, framesAgo * _WingbeatClock.z));
}

// `tier` is the copy, the copies, the blur's weight and the shutter.
WbTiers WingbeatTiersOf(float4 tier) {
    WbTiers tiers;
    tiers.copies = int(tier.y);
    tiers.blur = tier.z;
    return tiers;
}

// Whether this copy of the mesh draws a pixel.
bool WingbeatKeeps(float2 pixel, float4 tier) {
    return wb_smear_keeps(int(pixel.x), int(pixel.y), int(tier.x), WingbeatTiersOf(tier));
}

// The same where Wingbeat/Resolve follows.
bool WingbeatOwns(float2 pixel, float4 tier) {
    return wb_smear_owns(int2(pixel), int(tier.x), WingbeatTiersOf(tier));
}

#endif
