#ifndef WINGBEAT_VAT_H
#define WINGBEAT_VAT_H

// Vertex animation, in any encoding. wb_vertex() and wb_position() are pure functions of time, in the model's space.

#include "wingbeat_clip.h"

struct WbVertex {
    float3 position;
    float3 normal;
    float4 tangent; // bitangent = cross(normal, tangent.xyz) * tangent.w
};

// A slot's offset from the mesh (xyz). W is negative while it is mirrored.
float4 wb_slot_offset(WB_TEXTURE(animation), WbClip clip, WbRows rows, int slot) {
    if (clip.encoding == WB_DENSE)
        return clip.step * wb_track(animation, clip, rows, slot);
    // Each term is four shapes: a texel of their weights, and one each of their X, Y and Z.
    int column = slot / clip.cluster * (clip.terms + clip.turn_terms);
    float3 sum = float3(0.0, 0.0, 0.0);
    for (int i = 0; i < clip.terms; ++i) {
        float4 weights = wb_track(animation, clip, rows, column + i);
        int shapes = clip.table + 3 * i * clip.slots + slot;
        sum += float3(dot(weights, wb_codes(animation, clip, shapes)),
                      dot(weights, wb_codes(animation, clip, shapes + clip.slots)),
                      dot(weights, wb_codes(animation, clip, shapes + 2 * clip.slots)));
    }
    return float4(clip.step * sum, 1.0);
}

// The two sums of four shapes that share a texel, at a 247th of its range each.
float2 wb_weigh_pairs(float4 weights, float4 codes) {
    float4 high = floor(codes / 247.0 + 0.5);
    return float2(dot(weights, high), dot(weights, codes - 247.0 * high));
}

// The rotation of a slot's normal and tangent from the mesh's.
float4 wb_slot_turn(WB_TEXTURE(animation), WbClip clip, WbRows rows, int slot) {
    if (clip.encoding == WB_DENSE)
        return wb_unit(wb_track(animation, clip, rows, clip.slots + slot));
    int column = slot / clip.cluster * (clip.terms + clip.turn_terms) + clip.terms;
    float4 sum = float4(0.0, 0.0, 0.0, 0.0);
    for (int i = 0; i < clip.turn_terms; ++i) {
        float4 weights = wb_track(animation, clip, rows, column + i);
        int shapes = clip.table + (3 * clip.terms + 2 * i) * clip.slots + slot;
        sum += float4(wb_weigh_pairs(weights, wb_codes(animation, clip, shapes)),
                      wb_weigh_pairs(weights, wb_codes(animation, clip, shapes + clip.slots)));
    }
    return wb_unit(float4(0.0, 0.0, 0.0, 1.0) + clip.turn_step * sum);
}

// The rows of a transform about the clip's origin.
struct WbSkin {
    float4 x, y, z;
};

WbSkin wb_bone(WB_TEXTURE(animation), WbClip clip, WbRows rows, int bone) {
    float4 a = wb_track(animation, clip, rows, bone * clip.turn_terms);
    float4 b = wb_track(animation, clip, rows, bone * clip.turn_terms + 1);
    WbSkin skin;
    if (clip.turn_terms == 3) {
        float4 steps = float4(clip.turn_step, clip.turn_step, clip.turn_step, clip.step);
        skin.x = steps * a;
        skin.y = steps * b;
        skin.z = steps * wb_track(animation, clip, rows, bone * 3 + 2);
        return skin;
    }
    // A blended dual quaternion turns about the true hinge, however far apart its frames are.
    float4 q = wb_unit(a);
    float4 d = b * (clip.step / max(clip.turn_step * length(a), 1e-3));
    float3 move = 2.0 * (q.w * d.xyz - d.w * q.xyz + cross(q.xyz, d.xyz));
    skin.x = float4(wb_unrotate(q, float3(1.0, 0.0, 0.0)), move.x);
    skin.y = float4(wb_unrotate(q, float3(0.0, 1.0, 0.0)), move.y);
    skin.z = float4(wb_unrotate(q, float3(0.0, 0.0, 1.0)), move.z);
    return skin;
}

// The vertex in the pose that the bones start from. With a `rest_step`, the mesh is at rest instead, and the table's
// first texel holds the turn and the move that brought this slot there.
WbVertex wb_bound(WB_TEXTURE(animation), WbClip clip, WbVertex mesh, int slot) {
    if (clip.cluster < 0) {
        float4 codes = wb_codes(animation, clip, clip.table + slot);
        float3 move = floor(codes.xyz / 31.0 + 0.5);
        float3 above = floor(codes.w / float3(1521.0, 39.0, 1.0) + 0.5);
        float3 turn = (codes.xyz + 31.0 * (above - 39.0 * float3(0.0, above.xy) - move)) / 604.0;
        float4 q = float4(2.0 * turn, 1.0 - dot(turn, turn)) / (1.0 + dot(turn, turn));
        mesh.position = clip.origin + wb_unrotate(q, mesh.position - clip.origin + WB_FROM_BITS(clip.cluster) * move);
        mesh.normal = wb_unrotate(q, mesh.normal);
        mesh.tangent.xyz = wb_unrotate(q, mesh.tangent.xyz);
    }
    return mesh;
}

// The heaviest bone and the next, which share a code in a table for a mesh at rest.
float2 wb_two_bones(float code) {
    float heaviest = floor((code + 30504.5) / 247.0);
    return float2(heaviest, code + 30504.0 - 247.0 * heaviest);
}

// Linear blend skinning. A texel of the table is two pairs of a bone and its weight, heaviest first. For a mesh at
// rest the heaviest has no pair: it comes last, and takes the weight that is left.
WbSkin wb_skin(WB_TEXTURE(animation), WbClip clip, WbRows rows, int slot) {
    float4 pairs = float4(0.0, 0.0, 0.0, 0.0);
    WbSkin skin;
    skin.x = skin.y = skin.z = pairs;
    float total = 0.0, heaviest = 0.0;
    int rests = clip.cluster < 0 ? 1 : 0;
    for (int i = 0; i < clip.terms; ++i) {
        bool has_pair = i < clip.terms - rests;
        if ((i & 1) == 0 && (has_pair || i == 0))
            pairs = wb_codes(animation, clip, clip.table + ((i >> 1) + rests) * clip.slots + slot);
        if (i < rests) {
            float2 two = wb_two_bones(pairs.x);
            heaviest = two.x;
            pairs.x = two.y;
        }
        if (!has_pair)
            pairs.xy = float2(heaviest, 30720.0 - total);
        if (pairs.y > 0.0) {
            WbSkin bone = wb_bone(animation, clip, rows, int(pairs.x));
            skin.x += pairs.y * bone.x;
            skin.y += pairs.y * bone.y;
            skin.z += pairs.y * bone.z;
            total += pairs.y;
        }
        pairs = pairs.zwxy;
    }
    skin.x /= total;
    skin.y /= total;
    skin.z /= total;
    return skin;
}

float3 wb_apply(WbSkin skin, float4 v) {
    return float3(dot(skin.x, v), dot(skin.y, v), dot(skin.z, v));
}

float3 wb_direction_or(float3 v, float3 fallback) {
    return dot(v, v) > 1e-30 ? normalize(v) : fallback;
}

// A vertex, moved by a transform about `origin`, and still relative to that.
WbVertex wb_skinned(WbSkin skin, WbVertex mesh, float3 origin) {
    // The cofactors carry a normal even where a zero scale leaves no inverse.
    float3 x = cross(skin.y.xyz, skin.z.xyz), y = cross(skin.z.xyz, skin.x.xyz), z = cross(skin.x.xyz, skin.y.xyz);
    float mirror = dot(skin.x.xyz, x) < 0.0 ? -1.0 : 1.0;
    WbVertex result;
    result.position = wb_apply(skin, float4(mesh.position - origin, 1.0));
    result.normal =
        wb_direction_or(mirror * float3(dot(x, mesh.normal), dot(y, mesh.normal), dot(z, mesh.normal)), mesh.normal);
    result.tangent = float4(wb_direction_or(wb_apply(skin, float4(mesh.tangent.xyz, 0.0)), mesh.tangent.xyz),
                            mirror * mesh.tangent.w);
    return result;
}

// Where a vertex is. `position` and `lookup` are the mesh's own position and its lookup UV.
float3 wb_position(WB_TEXTURE(animation), WbClip clip, float3 position, float2 lookup, float time) {
    WbRows rows = wb_frame_rows(clip, time);
    int slot = wb_slot(lookup);
    if (clip.encoding == WB_BONE) {
        WbVertex mesh;
        mesh.position = mesh.normal = position;
        mesh.tangent = float4(position, 1.0);
        position = wb_apply(wb_skin(animation, clip, rows, slot),
                            float4(wb_bound(animation, clip, mesh, slot).position - clip.origin, 1.0));
    } else {
        position += wb_slot_offset(animation, clip, rows, slot).xyz;
    }
    return position + clip.origin + wb_travel(animation, clip, time);
}

// The same as an offset from the mesh, which is what World Position Offset takes.
float3 wb_offset(WB_TEXTURE(animation), WbClip clip, float3 position, float2 lookup, float time) {
    return wb_position(animation, clip, position, lookup, time) - position;
}

// The position with the normal and the tangent. The manifest gives its fetches.
WbVertex wb_vertex(WB_TEXTURE(animation), WbClip clip, WbVertex mesh, float2 lookup, float time) {
    WbRows rows = wb_frame_rows(clip, time);
    int slot = wb_slot(lookup);
    WbVertex result;
    if (clip.encoding == WB_BONE) {
        result = wb_skinned(wb_skin(animation, clip, rows, slot), wb_bound(animation, clip, mesh, slot), clip.origin);
    } else {
        float4 offset = wb_slot_offset(animation, clip, rows, slot);
        float4 turn = wb_slot_turn(animation, clip, rows, slot);
        result.position = mesh.position + offset.xyz;
        result.normal = wb_rotate(turn, mesh.normal);
        result.tangent = float4(wb_rotate(turn, mesh.tangent.xyz), offset.w < 0.0 ? -mesh.tangent.w : mesh.tangent.w);
    }
    result.position += clip.origin + wb_travel(animation, clip, time);
    return result;
}

#endif
