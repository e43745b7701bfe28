// Stands in for all of URP's includes: the names that the adapter uses, for a model that is seen from
// _WorldSpaceCameraPos. The functions leave what they transform in the model's space, where the tests compare it.
#ifndef URP_STAND_IN
#define URP_STAND_IN

#define TEXTURE2D(name) Texture2D name
#define SAMPLER(name) SamplerState name
#ifndef SAMPLE_TEXTURE2D
#define SAMPLE_TEXTURE2D(name, with, uv) name.SampleLevel(with, uv, 0)
#endif
#define CBUFFER_START(name)
#define CBUFFER_END
#define FRONT_FACE_TYPE bool
#define FRONT_FACE_SEMANTIC SV_IsFrontFace
#define IS_FRONT_VFACE(face, front, back) (face ? front : back)
#define UNITY_NEAR_CLIP_VALUE 1.0
#define UNITY_REVERSED_Z 1

#define UNITY_INSTANCING_BUFFER_START(buffer)
#define UNITY_DEFINE_INSTANCED_PROP(type, name) static type name;
#define UNITY_INSTANCING_BUFFER_END(buffer)
#define UNITY_ACCESS_INSTANCED_PROP(buffer, name) name
#define UNITY_VERTEX_INPUT_INSTANCE_ID
#define UNITY_VERTEX_OUTPUT_STEREO
#define UNITY_SETUP_INSTANCE_ID(input)
#define UNITY_TRANSFER_INSTANCE_ID(input, output)
#define UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output)
#define UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input)

static const float4x4 unchanged = float4x4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);
static float4x4 UNITY_MATRIX_M = unchanged, UNITY_MATRIX_I_M = unchanged;
#define UNITY_PREV_MATRIX_M UNITY_MATRIX_M
#define UNITY_MATRIX_I_VP unchanged
#define _NonJitteredViewProjMatrix unchanged
#define _PrevViewProjMatrix UNITY_MATRIX_I_M
float3 _WorldSpaceCameraPos;

struct UnityTexture2D { Texture2D tex; };
struct Light { float3 direction, color; };
struct SurfaceData { float3 albedo, emission; float metallic, smoothness, occlusion, alpha; };
struct InputData {
    float3 positionWS, normalWS, viewDirectionWS, bakedGI;
    float4 shadowCoord, shadowMask;
    float2 normalizedScreenSpaceUV;
};

float3 TransformObjectToWorld(float3 position) { return position; }
float3 TransformWorldToObject(float3 position) { return position; }
float3 TransformObjectToWorldDir(float3 direction) { return normalize(direction); }
float3 TransformWorldToObjectDir(float3 direction) { return normalize(direction); }
float3 TransformObjectToWorldNormal(float3 normal) { return normalize(normal); }
float4 TransformWorldToHClip(float3 position) { return float4(position, 1); }
float4 TransformWorldToShadowCoord(float3 position) { return float4(position, 1); }
float GetOddNegativeScale() { return 1; }
float3 GetCameraPositionWS() { return _WorldSpaceCameraPos; }
float3 GetWorldSpaceNormalizeViewDir(float3 position) { return normalize(_WorldSpaceCameraPos - position); }
float2 GetNormalizedScreenSpaceUV(float4 position) { return position.xy; }
static const float4 _ScaledScreenParams = float4(1, 1, 2, 2);
float3 LoadSceneColor(uint2 pixel) { return 0; }
float SampleSceneDepth(float2 uv) { return 1000; }
float3 ComputeWorldSpacePosition(float2 uv, float depth, float4x4 inverse) { return float3(uv, depth); }
float3 UnpackNormalScale(float4 texel, float scale) { return texel.xyz * scale; }
float2 PackNormalOctQuadEncode(float3 normal) { return normal.xy; }
float3 PackFloat2To888(float2 value) { return value.xyy; }
float3 SampleSH(float3 normal) { return float3(1, 1, 1); }
Light GetMainLight() { Light light = {float3(0, 1, 0), float3(0, 0, 0)}; return light; }
float ComputeFogFactor(float z) { return 0; }
float3 MixFog(float3 colour, float fog) { return colour; }
float3 MixFogColor(float3 colour, float3 fogColour, float fog) { return colour; }
float3 ApplyShadowBias(float3 position, float3 normal, float3 toLight) { return position; }
static SurfaceData shaded;
float4 UniversalFragmentPBR(InputData lit, SurfaceData surface) {
    shaded = surface;
    return float4(surface.albedo * lit.normalWS + surface.emission, 1);
}
float2 CalcNdcMotionVectorFromCsPositions(float4 now, float4 before) { return now.xy - before.xy; }

#endif
