#ifndef WINGBEAT_PIVOTS_H
#define WINGBEAT_PIVOTS_H

// A plant that leans as a whole, and whose branches, twigs and leaves turn about their own pivots.
// baker/foliage/pivots.cpp writes its texels, and bounds.cpp relies on how far it moves a vertex.

#include "wingbeat_breeze.h"

// Besides the lean: a branch, a twig and a leaf.
#ifndef WB_MOST_TURNS
#define WB_MOST_TURNS 3
#endif

struct WbJoint {
    float3 pivot, axis;
};

WbJoint wb_joint(WbFoliage foliage, float3 codes) {
    float3 steps = floor(codes / 15.0 + 0.5);
    WbJoint joint;
    joint.pivot = foliage.origin + foliage.step * steps;
    joint.axis = (codes - 15.0 * steps) / 7.0;
    return joint;
}

// A push downwind, sideways and up, of a length under 1. Its waves are whole multiples of one slow cycle, so they need
// only one precise clock. `seed` picks one of four paces around `speed`.
float3 wb_sway(float speed, int seed, float phase, float2 clock) {
    float4 paces = float(seed & 3) * float4(1.0, 0.0, 1.0, 2.0) + float4(8.0, 3.0, 11.0, 19.0);
    float4 waves = sin(WB_TAU * (wb_cycles(clock, speed / 9.5) * paces + phase * float4(1.0, 1.0, 2.0, 3.0)));
    return float3(0.48 + dot(waves.xy, float2(0.33, 0.09)), 0.21 * waves.z, 0.3 * waves.w);
}

WbVertex wb_swing(WbVertex vertex, float3 arm, float3 bend) {
    float4 turn = wb_turn(bend);
    WbVertex result = wb_turn_frame(vertex, turn);
    result.position += wb_rotate(turn, arm) - arm;
    return result;
}

// Two fetches, and one for each turn. With `most_turns` at 0 the plant only leans.
WbVertex wb_pivots_2(WB_TEXTURE(animation), WbClip clip, WbFoliage foliage, WbBreeze breeze, WbVertex mesh,
                     float2 lookup, float2 clock, int most_turns) {
    float4 own = wb_codes(animation, clip, wb_slot(lookup)) + 30720.0;
    float3 bases = float3(32.0, 247.0, 247.0);
    float3 high = floor((own.yzw + 0.5) / bases);
    float3 low = own.yzw - high * bases;
    int element = int(own.x);
    int turns = int(high.z) & 3;
    bool leaf = high.z > 3.5;
    float3 masks = float3(high.y, low.y, low.z) / 246.0;

    // A wide stand leans from the ground under each vertex, in waves. A narrow one leans about its root.
    float4 stand_codes = wb_codes(animation, clip, clip.slots + 2 * element + 1);
    WbJoint stand = wb_joint(foliage, stand_codes.xyz);
    float3 level_arm = mesh.position - stand.pivot;
    level_arm -= foliage.up * dot(level_arm, foliage.up);
    float3 foot = stand.pivot + (stand_codes.w < 0.0 ? 1.0 : 0.0) * level_arm;
    float strength = wb_gust(breeze, foot, clock);
    float3 side = cross(foliage.up, breeze.direction);

    WbVertex vertex = mesh;
    for (int turn = 0; turn < most_turns; ++turn) {
        if (turn < turns) {
            float4 codes = wb_codes(animation, clip, clip.slots + 2 * element);
            WbJoint joint = wb_joint(foliage, codes.xyz);
            int parent = int(codes.w) + 30720;
            int level = leaf ? 3 : turns - turn;
            // The leaves of one twig keep one pace, so that a bunch stays in phase.
            float phase = breeze.phase + (leaf ? low.x / 32.0 : float((element * 79) & 127) / 128.0);
            float3 push = wb_sway(foliage.speed[level], leaf ? parent : element, phase, clock);
            float3 bend = cross(joint.axis, push.x * breeze.direction + push.y * side + push.z * foliage.up);
            bend += (leaf ? push.z : 0.0) * joint.axis;
            vertex = wb_swing(vertex, vertex.position - joint.pivot, bend * (masks.x * foliage.bend[level] * strength));
            masks = masks.yzx;
            element = parent;
            leaf = false;
        }
    }

    float chance = abs(stand_codes.w);
    float wave = dot(foot - foliage.origin, breeze.direction + 0.5 * side) / foliage.reach.x;
    float3 push = wb_sway(foliage.speed.x, int(chance), breeze.phase + chance / 1024.0 - wave, clock);
    float3 bend = cross(stand.axis, push.x * breeze.direction + push.y * side);
    return wb_swing(vertex, vertex.position - foot, bend * ((high.x - 959.0) / 959.0 * foliage.bend.x * strength));
}

#endif
