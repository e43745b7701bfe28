#ifndef WINGBEAT_WIND_H
#define WINGBEAT_WIND_H

// Foliage in the wind, in its three forms. Each is a pure function of the clock, in the model's space.
// baker/foliage/bounds.cpp relies on how far they move a vertex.

#include "wingbeat_breeze.h"

// Turns a vertex about its own element's pivot, and then about that of each ancestor.
WbVertex wb_wind_pivots(WB_TEXTURE(animation), WbClip clip, WbFoliage foliage, WbBreeze breeze, WbVertex vertex,
                        float2 lookup, float2 clock) {
    float4 own = wb_codes(animation, clip, wb_slot(lookup));
    int element = int(own.x) + 30720;
    float mask = own.y / 30720.0;
    bool leaf = own.z > 0.0;
    float3 side = cross(foliage.up, breeze.direction);
    for (int depth = min(int(own.w), 15); depth >= 0; --depth) {
        float4 joint = wb_codes(animation, clip, clip.slots + 2 * element);
        float4 stem = wb_codes(animation, clip, clip.slots + 2 * element + 1);
        float3 pivot = foliage.origin + foliage.step * joint.xyz;
        float3 axis = stem.xyz / 30720.0;
        int parent = int(joint.w) + 30720;
        int level = leaf ? 3 : min(depth, 2);

        // The leaves of one twig keep one pace, so that a bunch stays in phase.
        float chance = wb_random(leaf ? parent : element);
        float phase = breeze.phase + (leaf ? own.z / 30720.0 : 7.0 * chance);
        float3 push = wb_push(foliage.speed[level] * (0.8 + 0.4 * chance), phase, clock);
        float3 bend = cross(axis, push.x * breeze.direction + push.y * side + push.z * foliage.up);
        if (leaf)
            bend = (bend + push.z * axis) / max(length(bend + push.z * axis), 1.0);
        float4 turn = wb_turn(bend * (mask * foliage.bend[level] * wb_gust(breeze, pivot, clock)));

        float3 arm = vertex.position - pivot;
        vertex.position += wb_rotate(turn, arm) - arm;
        vertex = wb_turn_frame(vertex, turn);
        // All of a child moves as its parent does where they meet.
        mask = stem.w / 30720.0;
        element = parent;
        leaf = false;
    }
    return vertex;
}

// No fetch. `colour` is the weight of the trunk, the branches and the leaves, and the leaves' phase.
WbVertex wb_wind_colours(WbFoliage foliage, WbBreeze breeze, WbVertex vertex, float4 colour, float2 clock) {
    float3 ahead = breeze.direction - foliage.up * dot(breeze.direction, foliage.up);
    float3 side = cross(foliage.up, ahead);
    float strength = wb_gust(breeze, vertex.position, clock);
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
