#ifndef WINGBEAT_BREEZE_H
#define WINGBEAT_BREEZE_H

// The wind's signal, and what one plant feels of it. Nothing here fetches.

#include "wingbeat_playback.h"

// The weather, in the world's space and units.
struct WbWind {
    float3 direction; // The way it blows, of unit length.
    float strength;   // 0 is calm and 1 a storm.
    float gustiness;  // The share of the strength that is lost between gusts, from 0 to 1.
    float gust_size;  // From one gust to the next.
    float gust_speed; // How far they travel in a second.
};

// The manifest's `wind`. Each float4 is for the trunk, branches, twigs and leaves.
struct WbFoliage {
    float4 bend;  // Radians at a strength of 1.
    float4 speed; // Sways a second.
    float3 origin;
    float step;
    float3 reach;
    float strongest;
    float3 up;
};

WbFoliage wb_foliage(float4 a, float4 b, float4 c, float4 d, float4 e) {
    WbFoliage foliage;
    foliage.bend = a;
    foliage.speed = b;
    foliage.origin = c.xyz;
    foliage.step = c.w;
    foliage.reach = d.xyz;
    foliage.strongest = d.w;
    foliage.up = e.xyz;
    return foliage;
}

#define WB_FOLIAGE(array) wb_foliage(array[0], array[1], array[2], array[3], array[4])

// The wind in the space of one instance.
struct WbBreeze {
    float3 direction;
    float strength, gustiness;
    float4 along, across; // From a point of the model to its place among the gusts.
    float gust_rate;
    float phase;
};

// `place`, `x`, `y` and `z` are the instance's origin and axes in the world. `stillness` is wb_stillness(), or 0.
WbBreeze wb_breeze(WbFoliage foliage, WbWind wind, float3 place, float3 x, float3 y, float3 z, float stillness) {
    float3 along = wind.direction / wind.gust_size;
    float3 across = cross(foliage.up, along);
    WbBreeze breeze;
    breeze.along = float4(dot(along, x), dot(along, y), dot(along, z), dot(along, place));
    breeze.across = float4(dot(across, x), dot(across, y), dot(across, z), dot(across, place));
    breeze.direction = wb_direction_or(breeze.along.xyz, float3(0.0, 0.0, 0.0));
    // The bounds hold up to the strongest wind, so none is stronger.
    breeze.strength = clamp(wind.strength, 0.0, foliage.strongest) * (1.0 - stillness);
    breeze.gustiness = saturate(wind.gustiness);
    breeze.gust_rate = wind.gust_speed / wind.gust_size;
    breeze.phase = frac(dot(place, float3(0.618034, 0.754878, 0.43016)));
    return breeze;
}

// From 0 to 1, and the same on every device.
float wb_random(int seed) {
    uint bits = uint(seed) * 747796405u + 1442695041u;
    bits = (bits ^ (bits >> 15u)) * 1597334677u;
    return float((bits ^ (bits >> 13u)) & 65535u) / 65535.0;
}

// The strength at a point of the model. Gusts are value noise, 64 cells long, that slides downwind.
float wb_gust(WbBreeze breeze, float3 point_in_model, float2 clock) {
    float4 p = float4(point_in_model, 1.0);
    float2 at = float2(dot(breeze.along, p) - 64.0 * wb_cycles(clock, breeze.gust_rate / 64.0), dot(breeze.across, p));
    float2 share = smoothstep(float2(0.0, 0.0), float2(1.0, 1.0), frac(at));
    int2 cell = int2(floor(at));
    int behind = (cell.x & 63) + 64 * (cell.y & 1023);
    int ahead = ((cell.x + 1) & 63) + 64 * (cell.y & 1023);
    float lull = lerp(lerp(wb_random(behind), wb_random(ahead), share.x),
                      lerp(wb_random((behind + 64) & 65535), wb_random((ahead + 64) & 65535), share.x), share.y);
    return breeze.strength * (1.0 - breeze.gustiness * lull);
}

// How something that sways is pushed: downwind, sideways and up. Its length is at most 1.
float3 wb_push(float speed, float phase, float2 clock) {
    float slow = WB_TAU * (wb_cycles(clock, speed) + phase);
    float fast = WB_TAU * (wb_cycles(clock, 1.381966 * speed) + 3.0 * phase);
    float3 push = float3(0.5 + 0.35 * sin(slow) + 0.15 * sin(fast - slow), 0.3 * sin(fast), 0.6 * cos(slow + fast));
    return push / max(length(push), 1.0);
}

// A turn about a vector, by a little less than its length.
float4 wb_turn(float3 vector_of_turn) {
    return normalize(float4(0.5 * vector_of_turn, 1.0));
}

WbVertex wb_turn_frame(WbVertex vertex, float4 turn) {
    vertex.normal = wb_rotate(turn, vertex.normal);
    vertex.tangent = float4(wb_rotate(turn, vertex.tangent.xyz), vertex.tangent.w);
    return vertex;
}

#endif
