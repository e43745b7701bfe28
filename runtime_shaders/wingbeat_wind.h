#ifndef WINGBEAT_WIND_H
#define WINGBEAT_WIND_H

// Foliage in the wind, in its three forms. Each is a pure function of the clock, in the model's space.
// baker/foliage/bounds.cpp relies on how far they move a vertex.
// Define WB_NO_VERSION_1 to leave out the code for the older format.

#include "wingbeat_pivots.h"
#ifndef WB_NO_VERSION_1
#include "wingbeat_pivots_1.h"
#endif

// Turns a vertex about its own element's pivot, and then about that of each ancestor.
WbVertex wb_wind_pivots(WB_TEXTURE(animation), WbClip clip, WbFoliage foliage, WbBreeze breeze, WbVertex vertex,
                        float2 lookup, float2 clock) {
#ifndef WB_NO_VERSION_1
    if (foliage.reach.x == 0.0)
        return wb_pivots_1(animation, clip, foliage, breeze, vertex, lookup, clock);
#endif
    return wb_pivots_2(animation, clip, foliage, breeze, vertex, lookup, clock, WB_MOST_TURNS);
}

// No fetch. `colour` is the weight of the trunk, the branches and the leaves, and the leaves' phase.
WbVertex wb_wind_colours(WbFoliage foliage, WbBreeze breeze, WbVertex vertex, float4 colour, float2 clock) {
    float3 ahead = breeze.direction - foliage.up * dot(breeze.direction, foliage.up);
    float3 side = cross(foliage.up, ahead);
    // A gust that differed across one tree would stretch it.
    float strength = wb_gust(breeze, foliage.step > 0.0 ? foliage.origin : vertex.position, clock);
    // Branches have no phase of their own here. One that is smooth in space opens no joint.
    float wave = dot(vertex.position, float3(0.6, 0.5, 0.6)) * foliage.bend.y / max(3.0 * foliage.reach.y, 1e-6);
    float3 trunk = strength * wb_push(foliage.speed.x, breeze.phase, clock);
    float3 branch = strength * wb_push(foliage.speed.y, breeze.phase + wave, clock);
    float3 leaf = strength * wb_push(foliage.speed.w, breeze.phase + colour.w, clock);

    float3 reach = foliage.reach * colour.xyz;
    float3 angle = foliage.bend.xyw * sqrt(colour.xyz);
    // Branches mostly bob, since a push along one would stretch it.
    float2 offset = reach.x * trunk.xy + 0.3 * reach.y * branch.xy + reach.z * leaf.xy;
    // What leans also sinks, and so keeps its length.
    float sink = 0.5 * (reach.x * angle.x * dot(trunk.xy, trunk.xy) + reach.z * angle.z * dot(leaf.xy, leaf.xy));
    vertex.position += offset.x * ahead + offset.y * side + (reach.y * branch.z - sink) * foliage.up;
    float2 lean = angle.x * trunk.xy + 0.3 * angle.y * branch.xy + angle.z * leaf.xy;
    return wb_turn_frame(vertex, wb_turn(lean.x * side - lean.y * ahead));
}

// An authored sway. Each instance has its own pace and phase, and a gust both widens and hurries it.
WbVertex wb_wind_sway(WB_TEXTURE(animation), WbClip clip, WbBreeze breeze, WbVertex mesh, float2 lookup, float2 clock) {
    float strength = min(wb_gust(breeze, float3(0.0, 0.0, 0.0), clock), 1.0);
    WbPlayer player;
    player.mode = clip.loop != 0 ? WB_LOOP : WB_PING_PONG;
    player.speed = 0.9 + 0.2 * frac(5.0 * breeze.phase);
    player.phase = breeze.phase + 0.25 * strength;
    player.steps = 0.0;
    return wb_crossfade(mesh, wb_vertex(animation, clip, mesh, lookup, wb_play(clip, player, clock)), strength);
}

// Whichever form the bake has. `colour` is the mesh's first colour set, and is read only by WB_COLOURS.
WbVertex wb_wind(WB_TEXTURE(animation), WbClip clip, WbFoliage foliage, WbBreeze breeze, WbVertex mesh, float2 lookup,
                 float4 colour, float2 clock) {
    WbVertex result = mesh;
    if (breeze.strength <= 0.0)
        return result;
    if (clip.encoding == WB_PIVOTS)
        result = wb_wind_pivots(animation, clip, foliage, breeze, mesh, lookup, clock);
    else if (clip.encoding == WB_COLOURS)
        result = wb_wind_colours(foliage, breeze, mesh, colour, clock);
    else
        result = wb_wind_sway(animation, clip, breeze, mesh, lookup, clock);
    return result;
}

// Where the vertex was `elapsed` seconds ago, for motion vectors. Pass the breeze of that time.
float3 wb_wind_previous_position(WB_TEXTURE(animation), WbClip clip, WbFoliage foliage, WbBreeze breeze, WbVertex mesh,
                                 float2 lookup, float4 colour, float2 clock, float elapsed) {
    return wb_wind(animation, clip, foliage, breeze, mesh, lookup, colour, float2(clock.x, clock.y - elapsed)).position;
}

#endif
