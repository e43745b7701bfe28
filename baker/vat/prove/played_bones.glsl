// wb_skin() for a slot of at most eight bones, from the table that play_bones.comp makes.
#include "runtime_shaders/wingbeat_vat.h"

struct FourBones {
    ivec4 bones;
    vec4 weights;
};

struct BoneWeights {
    FourBones heaviest, others;
};

FourBones four_bones(sampler2D animation, WbClip clip, int slot, int first) {
    int last_texel = (clip.terms - 1) / 2;
    vec4 a = wb_codes(animation, clip, clip.table + min(first / 2, last_texel) * clip.slots + slot);
    vec4 b = wb_codes(animation, clip, clip.table + min(first / 2 + 1, last_texel) * clip.slots + slot);
    return FourBones(ivec4(a.xz, b.xz),
                     vec4(a.yw, b.yw) * vec4(lessThan(first + ivec4(0, 1, 2, 3), ivec4(clip.terms))));
}

BoneWeights bone_weights(sampler2D animation, WbClip clip, int slot) {
    BoneWeights all = BoneWeights(four_bones(animation, clip, slot, 0), four_bones(animation, clip, slot, 4));
    float total = dot(all.heaviest.weights + all.others.weights, vec4(1.0));
    all.heaviest.weights /= total;
    all.others.weights /= total;
    return all;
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
