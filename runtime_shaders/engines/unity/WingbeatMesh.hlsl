#ifndef WINGBEAT_MESH_INCLUDED
#define WINGBEAT_MESH_INCLUDED

// A mesh's material and its vertex stage, for WingbeatLit.shader and WingbeatResolve.shader.

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"

CBUFFER_START(UnityPerMaterial)
float4 _BaseMap_ST, _BaseMapTurn, _BaseColor;
float _Cutoff;
#ifndef WINGBEAT_RESOLVE_PASS_INCLUDED
float _BumpScale, _BumpPlain, _Metallic, _Roughness, _OcclusionStrength, _EmissionStrength, _Unlit;
float4 _BumpMap_ST, _BumpMapTurn, _MetallicRoughnessMap_ST, _MetallicRoughnessMapTurn;
float4 _OcclusionMap_ST, _OcclusionMapTurn, _EmissionMap_ST, _EmissionMapTurn, _EmissionColor;
float4 _WbFoliage0, _WbFoliage1, _WbFoliage2, _WbFoliage3, _WbFoliage4;
float _WbDisableDistance;
#endif
#include "WingbeatUninstanced.hlsl"
CBUFFER_END

#include "WingbeatInstance.hlsl"

Texture2D<float4> _WbAnimation;
TEXTURE2D(_BaseMap);
SAMPLER(sampler_BaseMap);

struct Attributes {
    float3 position : POSITION;
    float3 normal : NORMAL;
    float4 tangent : TANGENT;
    float4 colour : COLOR;
    float2 uv : TEXCOORD0;
    float2 secondUv : TEXCOORD1;
    float2 lookup : TEXCOORD3; // The import script copies it here.
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct Varyings {
    float4 positionCS : SV_POSITION;
    float4 colour : COLOR;
    float2 uv : TEXCOORD0;
    float2 secondUv : TEXCOORD6;
    float3 positionWS : TEXCOORD1;
    float3 normalWS : TEXCOORD2;
    float4 tangentWS : TEXCOORD3;
#ifdef WINGBEAT_MOTION_PASS
    float4 nowCS : TEXCOORD4;
    float4 beforeCS : TEXCOORD5;
#endif
    UNITY_VERTEX_INPUT_INSTANCE_ID
    UNITY_VERTEX_OUTPUT_STEREO
};

// The vertex now or a frame ago, when the instance was at `toWorld`.
WbVertex Moved(Attributes input, float4x4 toWorld, float framesAgo) {
    WbVertex mesh;
    mesh.position = input.position;
    mesh.normal = input.normal;
    mesh.tangent = input.tangent;
#if defined(_WB_WIND) || defined(_WB_WIND_COLOURS)
    WbFoliage foliage = wb_foliage(_WbFoliage0, _WbFoliage1, _WbFoliage2, _WbFoliage3, _WbFoliage4);
    WbBreeze breeze = WingbeatBreeze(foliage, toWorld, GetCameraPositionWS(), _WbDisableDistance, framesAgo);
#endif
#if defined(_WB_WIND_COLOURS)
    return wb_wind_colours(foliage, breeze, mesh, input.colour, WingbeatClock(framesAgo));
#elif defined(_WB_WIND)
    return wb_wind(_WbAnimation, InstanceClip(), foliage, breeze, mesh, input.lookup, input.colour,
                   WingbeatClock(framesAgo));
#else
    return InstanceVertex(_WbAnimation, mesh, input.lookup, framesAgo);
#endif
}

Varyings Played(Attributes input) {
    Varyings output = (Varyings)0;
    UNITY_SETUP_INSTANCE_ID(input);
    UNITY_TRANSFER_INSTANCE_ID(input, output);
    UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output);

    WbVertex played = Moved(input, UNITY_MATRIX_M, 0.0);
    output.positionWS = TransformObjectToWorld(played.position);
    output.positionCS = TransformWorldToHClip(output.positionWS);
    output.normalWS = TransformObjectToWorldNormal(played.normal);
    output.tangentWS = float4(TransformObjectToWorldDir(played.tangent.xyz), played.tangent.w * GetOddNegativeScale());
    output.uv = input.uv;
    output.secondUv = input.secondUv;
#ifdef _WB_WIND_COLOURS
    output.colour = _BaseColor;
#else
    output.colour = input.colour * _BaseColor;
#endif
#ifdef WINGBEAT_MOTION_PASS
    float3 before = Moved(input, UNITY_PREV_MATRIX_M, 1.0).position;
    output.nowCS = mul(_NonJitteredViewProjMatrix, float4(output.positionWS, 1.0));
    output.beforeCS = mul(_PrevViewProjMatrix, mul(UNITY_PREV_MATRIX_M, float4(before, 1.0)));
#endif
    return output;
}

// Where a map is read. `turn` is how much V adds to U, how much U adds to V, and the UV set.
float2 MapPlace(Varyings input, float4 tilingAndOffset, float4 turn) {
    float2 uv = turn.z > 0.5 ? input.secondUv : input.uv;
    return uv * tilingAndOffset.xy + uv.yx * turn.xy + tilingAndOffset.zw;
}

#define SAMPLE_MAP(name, input) SAMPLE_TEXTURE2D(name, sampler##name, MapPlace(input, name##_ST, name##Turn))

#endif
