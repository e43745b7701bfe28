// wb_skin() for a slot of at most eight bones, from the table that play_bones.comp makes.
#include "runtime_shaders/wingbeat_vat.h"

struct FourBones {
    ivec4 bones;
    vec4 weights;
};

struct BoneWeights {
    FourBones heaviest, others;
};

// The table's pairs from `first` on, of which there are `count` in all.
FourBones four_pairs(sampler2D animation, WbClip clip, int table, int first, int count) {
    int last_texel = max(count - 1, 0) / 2;
    vec4 a = wb_codes(animation, clip, table + min(first / 2, last_texel) * clip.slots);
    vec4 b = wb_codes(animation, clip, table + min(first / 2 + 1, last_texel) * clip.slots);
    return FourBones(ivec4(a.xz, b.xz), vec4(a.yw, b.yw) * vec4(lessThan(first + ivec4(0, 1, 2, 3), ivec4(count))));
}

BoneWeights bone_weights(sampler2D animation, WbClip clip, int slot) {
    int rests = int(clip.cluster < 0), table = clip.table + rests * clip.slots + slot;
    FourBones a = four_pairs(animation, clip, table, 0, clip.terms - rests);
    FourBones b = four_pairs(animation, clip, table, 4, clip.terms - rests);
    float total = dot(a.weights + b.weights, vec4(1.0));
    if (rests > 0) {
        b = FourBones(ivec4(a.bones.w, b.bones.xyz), vec4(a.weights.w, b.weights.xyz));
        a = FourBones(ivec4(wb_two_bones(float(a.bones.x)), a.bones.yz), vec4(30720.0 - total, a.weights.xyz));
        total = 30720.0;
    }
    // A pair past the last may be the first again, whose code is no bone.
    a.bones *= ivec4(greaterThan(a.weights, vec4(0.0)));
    b.bones *= ivec4(greaterThan(b.weights, vec4(0.0)));
    return BoneWeights(FourBones(a.bones, a.weights / total), FourBones(b.bones, b.weights / total));
}

int first_played(WbClip clip, uint pose) {
    return int(pose) * (clip.track_width / clip.turn_terms + 1);
}

WbSkin played_skin(samplerBuffer played, WbClip clip, BoneWeights slot, uint pose) {
    int first = first_played(clip, pose);
    FourBones four = slot.heaviest;
    mat3x4 rows = four.weights.x * rows_at(played, first + four.bones.x);
    if (most_influences > 1u)
        rows += four.weights.y * rows_at(played, first + four.bones.y);
    if (most_influences > 2u)
        rows += four.weights.z * rows_at(played, first + four.bones.z);
    if (most_influences > 3u)
        rows += four.weights.w * rows_at(played, first + four.bones.w);
    if (most_influences > 4u)
        for (four = slot.others; four.weights.x > 0.0; four = FourBones(four.bones.yzwx, vec4(four.weights.yzw, 0.0)))
            rows += four.weights.x * rows_at(played, first + four.bones.x);
    return WbSkin(rows[0], rows[1], rows[2]);
}

vec3 played_travel(samplerBuffer played, WbClip clip, uint pose) {
    return texelFetch(played, 3 * (first_played(clip, pose + 1u) - 1)).xyz;
}
