// Moves a vertex by its cache, morphs and skin. A kernel that reduces its samples calls this itself, and so never
// stores them. dispatch_skinned() sets bindings 1 to 8. Include skin_counts.glsl and declare the parameters first.
#include "quaternion.glsl"
#include "runtime_shaders/wingbeat_common.h"

const bool with_morphs = (variant & 1u) != 0u;
const bool with_dual_quaternions = (variant & 2u) != 0u;
const uint most_influences = variant >> 2 & 7u; // 5 stands for any more than 4.
const bool with_caches = (variant & 32u) != 0u;

struct Influence {
    uint joint;
    float weight;
};

// Five a vertex: position and dual-quaternion share, normal and lane, tangent, the heaviest four joints, their weights.
layout(binding = 1) uniform samplerBuffer vertices;
// A vertex's range in `influences` (xy) and in `morphs` (zw).
layout(binding = 2) readonly buffer Spans {
    uvec4 spans[];
};
// Two pairs of a joint and its weight in each.
layout(binding = 3) uniform samplerBuffer influences;
// Three an entry: position offset and weight index, normal offset, tangent offset.
layout(binding = 4) uniform samplerBuffer morphs;
// Three rows a joint and pose.
layout(binding = 5) uniform samplerBuffer matrices;
// Five a joint and pose: real part, dual part, the columns of the stretch.
layout(binding = 6) uniform samplerBuffer dual_quaternions;
layout(binding = 7) readonly buffer MorphWeights {
    float morph_weights[];
};
// For each pose from first_pose on, and each lane, `cache_terms` of: where a row starts, and its weight. Lane 0 has no
// cache. A row holds a sample's offset for every vertex; those of the normal and the tangent are `cache_plane` on.
layout(binding = 8) uniform samplerBuffer cached;

mat3x4 rows_at(samplerBuffer table, int index) {
    return mat3x4(texelFetch(table, 3 * index), texelFetch(table, 3 * index + 1), texelFetch(table, 3 * index + 2));
}

Influence influence_at(uint index) {
    vec4 two = texelFetch(influences, int(index / 2u));
    vec2 pair = (index & 1u) == 0u ? two.xy : two.zw;
    return Influence(uint(pair.x), pair.y);
}

mat3x4 joint_rows(uint joint) {
    return rows_at(matrices, int(joint));
}

// Kavan et al., "Geometric Skinning with Approximate Dual Quaternion Blending", with their two phases for scale.
mat3x4 dual_quaternion_rows(uint first_joint, uvec2 span) {
    vec4 heaviest = texelFetch(dual_quaternions, int(5u * (first_joint + influence_at(span.x).joint)));
    vec4 real = vec4(0.0), dual = vec4(0.0);
    mat3 stretch = mat3(0.0);
    for (uint i = span.x; i < span.y; ++i) {
        Influence influence = influence_at(i);
        int at = int(5u * (first_joint + influence.joint));
        float weight = influence.weight;
        vec4 rotation = texelFetch(dual_quaternions, at);
        float signed_weight = dot(rotation, heaviest) < 0.0 ? -weight : weight;
        real += signed_weight * rotation;
        dual += signed_weight * texelFetch(dual_quaternions, at + 1);
        stretch += weight * mat3(texelFetch(dual_quaternions, at + 2).xyz, texelFetch(dual_quaternions, at + 3).xyz,
                                 texelFetch(dual_quaternions, at + 4).xyz);
    }
    dual /= length(real);
    real = normalize(real);
    vec3 translation = 2.0 * (real.w * dual.xyz - dual.w * real.xyz + cross(real.xyz, dual.xyz));
    return transpose(
        mat4x3(wb_rotate(real, stretch[0]), wb_rotate(real, stretch[1]), wb_rotate(real, stretch[2]), translation));
}

vec3 direction_or(vec3 vector, vec3 fallback) {
    float square = dot(vector, vector);
    return square > 1e-30 ? vector * inversesqrt(square) : fallback;
}

vec4 tangent_frame(mat3x4 rows, vec3 normal, vec4 tangent) {
    vec3 a = rows[0].xyz, b = rows[1].xyz, c = rows[2].xyz;
    // The cofactors carry a normal even where a zero scale leaves no inverse.
    mat3 cofactors = mat3(cross(b, c), cross(c, a), cross(a, b));
    float mirror = dot(a, cofactors[0]) < 0.0 ? -1.0 : 1.0;
    vec3 n = direction_or(mirror * (normal * cofactors), direction_or(normal, vec3(0.0, 0.0, 1.0)));
    vec3 t = direction_or(tangent.xyz * mat3(a, b, c), tangent.xyz);
    t -= n * dot(n, t);
    t = normalize(dot(t, t) > 1e-8 ? t : cross(n, abs(n.x) < 0.7 ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 1.0, 0.0)));

    vec4 frame = quaternion(t, cross(n, t), n);
    frame *= frame.w < 0.0 ? -1.0 : 1.0;
    // The sign of w carries the handedness, so w must stay a normal half.
    frame.w = max(frame.w, 1.0 / 8192.0);
    return frame * (tangent.w * mirror);
}

// What a thread reads once, for all of its poses.
struct RigVertex {
    vec4 base; // The position, and the dual quaternions' share.
    vec3 normal;
    vec4 tangent;
    uvec4 joints;
    vec4 weights;
    uvec4 span;
    uint index, lane;
};

RigVertex rig_vertex(uint vertex) {
    int at = int(5u * vertex);
    return RigVertex(texelFetch(vertices, at), texelFetch(vertices, at + 1).xyz, texelFetch(vertices, at + 2),
                     uvec4(texelFetch(vertices, at + 3)), texelFetch(vertices, at + 4), spans[vertex], vertex,
                     uint(texelFetch(vertices, at + 1).w));
}

struct Sample {
    vec3 position;
    vec4 frame;    // Costs nothing if it is not read.
    bool vanished; // It is scaled to a point, as a hidden mesh is.
};

// A vertex's heaviest joints in one pose. Fetching them is half of its cost, so vertices that have the same may share.
struct FourJoints {
    mat3x4 x, y, z, w;
};

FourJoints four_joints(RigVertex vertex, uint pose) {
    uvec4 at = pose * joint_count + vertex.joints;
    return FourJoints(joint_rows(at.x), joint_rows(at.y), joint_rows(at.z), joint_rows(at.w));
}

Sample skin(RigVertex vertex, uint pose, FourJoints joints) {
    vec3 position = vertex.base.xyz, normal = vertex.normal;
    vec4 tangent = vertex.tangent;
    if (with_caches)
        for (uint i = per_thread(0u); i < cache_terms; ++i) {
            vec2 term = texelFetch(cached, int(((pose - first_pose) * lanes + vertex.lane) * cache_terms + i)).xy;
            int at = int(term.x) + int(vertex.index);
            position += term.y * texelFetch(cached, at).xyz;
            normal += term.y * texelFetch(cached, at + int(cache_plane)).xyz;
            tangent += term.y * texelFetch(cached, at + 2 * int(cache_plane));
        }
    if (with_morphs)
        for (int i = int(vertex.span.z); i < int(vertex.span.w); ++i) {
            vec4 offset = texelFetch(morphs, 3 * i);
            float weight = morph_weights[pose * weight_count + uint(offset.w)];
            position += weight * offset.xyz;
            normal += weight * texelFetch(morphs, 3 * i + 1).xyz;
            tangent += weight * texelFetch(morphs, 3 * i + 2);
        }

    uint first = pose * joint_count;
    mat3x4 rows = vertex.weights.x * joints.x;
    if (most_influences > 1u)
        rows += vertex.weights.y * joints.y;
    if (most_influences > 2u)
        rows += vertex.weights.z * joints.z;
    if (most_influences > 3u)
        rows += vertex.weights.w * joints.w;
    if (most_influences > 4u)
        for (uint i = vertex.span.x + 4u; i < vertex.span.y; ++i) {
            Influence influence = influence_at(i);
            rows += influence.weight * joint_rows(first + influence.joint);
        }
    if (with_dual_quaternions)
        rows += vertex.base.w * (dual_quaternion_rows(first, vertex.span.xy) - rows);
    return Sample(vec4(position, 1.0) * rows, tangent_frame(rows, normal, tangent), mat3(rows) == mat3(0.0));
}

Sample skin(RigVertex vertex, uint pose) {
    return skin(vertex, pose, four_joints(vertex, pose));
}
