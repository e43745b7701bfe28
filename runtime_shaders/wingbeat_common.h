#ifndef WINGBEAT_COMMON_H
#define WINGBEAT_COMMON_H

// The library is written once, in HLSL's spelling. Define WB_HLSL for HLSL; otherwise it is GLSL.
// Texel (0, 0), and UV (0, 0), are the top left of a texture's file.

#ifdef WB_HLSL
#define WB_TEXTURE(name) Texture2D<float4> name
#define WB_FILTERED(name) Texture2D<float4> name, SamplerState name##_sampler
#define WB_PASS(name) name, name##_sampler
#define WB_LOAD(name, texel) name.Load(int3(texel, 0))
#define WB_SAMPLE(name, uv) name.SampleLevel(name##_sampler, uv, 0.0)
#define WB_ATAN2 atan2
#define WB_BITS asint
#define WB_FROM_BITS asfloat
#else
#define float2 vec2
#define float3 vec3
#define float4 vec4
#define int2 ivec2
#define int4 ivec4
#define lerp mix
#define frac fract
#define saturate(x) clamp(x, 0.0, 1.0)
#define WB_TEXTURE(name) sampler2D name
#define WB_FILTERED(name) sampler2D name
#define WB_PASS(name) name
#define WB_LOAD(name, texel) texelFetch(name, texel, 0)
#define WB_SAMPLE(name, uv) textureLod(name, uv, 0.0)
#define WB_ATAN2 atan
#define WB_BITS floatBitsToInt
#define WB_FROM_BITS intBitsToFloat
#endif

// How data textures are read. Define WB_PNG to read those of --export png.
#ifdef WB_PNG
#include "wingbeat_png.h"
#else
#define WB_FETCH WB_LOAD
#define WB_FILTER WB_SAMPLE
#endif

#define WB_TAU 6.2831853

// A space within the model's: a blur part's, or a socket's.
struct WbAnchor {
    float3 position;
    float4 rotation;
};

// Turns v by the unit quaternion q.
float3 wb_rotate(float4 q, float3 v) {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

float3 wb_unrotate(float4 q, float3 v) {
    return wb_rotate(float4(-q.xyz, q.w), v);
}

float3 wb_to_model(WbAnchor anchor, float3 position) {
    return anchor.position + wb_rotate(anchor.rotation, position);
}

// A blend of quaternions as a rotation. Opposite ones cancel, and then give none.
float4 wb_unit(float4 q) {
    return normalize(float4(q.xyz, q.w + 1e-9));
}

// Blends two rotations the short way round.
float4 wb_blend_rotations(float4 a, float4 b, float share) {
    return normalize(lerp(a, dot(a, b) < 0.0 ? -b : b, share));
}

#endif
