#ifndef WINGBEAT_PIVOTS_1_H
#define WINGBEAT_PIVOTS_1_H

// The pivots of format version 1.

#include "wingbeat_breeze.h"

// Turns a vertex about its own element's pivot, and then about that of each ancestor.
WbVertex wb_pivots_1(WB_TEXTURE(animation), WbClip clip, WbFoliage foliage, WbBreeze breeze, WbVertex vertex,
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

#endif
