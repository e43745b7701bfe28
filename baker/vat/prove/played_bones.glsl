// wb_position() for a slot of at most four bones, from the table that play_bones.comp makes.
#include "runtime_shaders/wingbeat_vat.h"

struct BoneWeights {
    ivec4 bones;
    vec4 weights;
};

BoneWeights bone_weights(sampler2D animation, WbClip clip, int slot) {
    vec4 first = wb_codes(animation, clip, clip.table + slot);
    vec4 second = wb_codes(animation, clip, clip.table + (clip.terms > 2 ? clip.slots : 0) + slot);
    vec4 weights = vec4(first.yw, second.yw) * vec4(lessThan(ivec4(0, 1, 2, 3), ivec4(clip.terms)));
    return BoneWeights(ivec4(first.xz, second.xz), weights / dot(weights, vec4(1.0)));
}

vec3 played_position(samplerBuffer played, WbClip clip, BoneWeights slot, vec3 position, uint pose) {
    int bone_count = clip.track_width / clip.turn_terms, first = int(pose) * (bone_count + 1);
    mat3x4 rows = slot.weights.x * rows_at(played, first + slot.bones.x);
    if (most_influences > 1u)
        rows += slot.weights.y * rows_at(played, first + slot.bones.y);
    if (most_influences > 2u)
        rows += slot.weights.z * rows_at(played, first + slot.bones.z);
    if (most_influences > 3u)
        rows += slot.weights.w * rows_at(played, first + slot.bones.w);
    return vec4(position - clip.origin, 1.0) * rows + clip.origin + texelFetch(played, 3 * (first + bone_count)).xyz;
}
