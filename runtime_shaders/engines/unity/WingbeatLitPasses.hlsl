#ifndef WINGBEAT_LIT_PASSES_INCLUDED
#define WINGBEAT_LIT_PASSES_INCLUDED

// The passes of WingbeatLit.shader. Each starts from Played() and Surface(), so that all draw the same pixels.

#include "WingbeatInstance.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/MotionVectorsCommon.hlsl"

Texture2D<float4> _WbAnimation;
TEXTURE2D(_BaseMap);
SAMPLER(sampler_BaseMap);
TEXTURE2D(_BumpMap);
SAMPLER(sampler_BumpMap);
float4 _BaseMap_ST, _BaseColor;
float _Cutoff, _BumpScale, _Metallic, _Roughness;
float4 _WbFoliage0, _WbFoliage1, _WbFoliage2, _WbFoliage3, _WbFoliage4;
float _WbDisableDistance;
float3 _LightDirection, _LightPosition; // URP sets these for the shadow caster.

struct Attributes {
    float3 position : POSITION;
    float3 normal : NORMAL;
    float4 tangent : TANGENT;
    float4 colour : COLOR;
    float2 uv : TEXCOORD0;
    float2 lookup : TEXCOORD3; // The import script copies it here.
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct Varyings {
    float4 positionCS : SV_POSITION;
    float4 colour : COLOR;
    float2 uv : TEXCOORD0;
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
    WbClip baked = InstanceClip();
    return wb_vertex(_WbAnimation, baked, mesh, input.lookup, InstanceTime(baked, framesAgo));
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
    output.uv = TRANSFORM_TEX(input.uv, _BaseMap);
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

// The base colour. It discards what is cut out, and the pixels that belong to the smear's other copies.
float3 Surface(Varyings input) {
    UNITY_SETUP_INSTANCE_ID(input);
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input);
    float4 colour = input.colour * SAMPLE_TEXTURE2D(_BaseMap, sampler_BaseMap, input.uv);
    bool resolved = UNITY_ACCESS_INSTANCED_PROP(Wingbeat, _WbResolved) > 0.0;
    float2 pixel = input.positionCS.xy;
    if (colour.a < _Cutoff || !(resolved ? WingbeatOwns(pixel, InstanceTier()) : WingbeatKeeps(pixel, InstanceTier())))
        discard;
    return colour.rgb;
}

float3 SurfaceNormal(Varyings input, bool front) {
    float3 bump = UnpackNormalScale(SAMPLE_TEXTURE2D(_BumpMap, sampler_BumpMap, input.uv), _BumpScale);
    float3 bitangent = input.tangentWS.w * cross(input.normalWS, input.tangentWS.xyz);
    float3 normal = normalize(bump.x * input.tangentWS.xyz + bump.y * bitangent + bump.z * input.normalWS);
    return front ? normal : -normal;
}

float4 ForwardFragment(Varyings input, FRONT_FACE_TYPE face : FRONT_FACE_SEMANTIC) : SV_Target {
    SurfaceData surface = (SurfaceData)0;
    surface.albedo = Surface(input);
    surface.metallic = _Metallic;
    surface.smoothness = 1.0 - _Roughness;
    surface.occlusion = 1.0;
    surface.alpha = 1.0;

    InputData inputs = (InputData)0;
    inputs.positionWS = input.positionWS;
    inputs.normalWS = SurfaceNormal(input, IS_FRONT_VFACE(face, true, false));
    inputs.viewDirectionWS = GetWorldSpaceNormalizeViewDir(input.positionWS);
    inputs.shadowCoord = TransformWorldToShadowCoord(input.positionWS);
    inputs.bakedGI = SampleSH(inputs.normalWS);
    inputs.normalizedScreenSpaceUV = GetNormalizedScreenSpaceUV(input.positionCS);
    inputs.shadowMask = float4(1.0, 1.0, 1.0, 1.0);
    float fog = ComputeFogFactor(TransformWorldToHClip(input.positionWS).z);
    return float4(MixFog(UniversalFragmentPBR(inputs, surface).rgb, fog), 1.0);
}

Varyings ShadowVertex(Attributes input) {
    Varyings output = Played(input);
#ifdef _CASTING_PUNCTUAL_LIGHT_SHADOW
    float3 toLight = normalize(_LightPosition - output.positionWS);
#else
    float3 toLight = _LightDirection;
#endif
    output.positionCS = TransformWorldToHClip(ApplyShadowBias(output.positionWS, output.normalWS, toLight));
    // A caster that is behind the light's near plane still casts.
#if UNITY_REVERSED_Z
    output.positionCS.z = min(output.positionCS.z, UNITY_NEAR_CLIP_VALUE);
#else
    output.positionCS.z = max(output.positionCS.z, UNITY_NEAR_CLIP_VALUE);
#endif
    return output;
}

float4 DepthFragment(Varyings input) : SV_Target {
    Surface(input);
    return input.positionCS.zzzz;
}

float4 NormalsFragment(Varyings input, FRONT_FACE_TYPE face : FRONT_FACE_SEMANTIC) : SV_Target {
    Surface(input);
    float3 normal = SurfaceNormal(input, IS_FRONT_VFACE(face, true, false));
#ifdef _GBUFFER_NORMALS_OCT
    normal = PackFloat2To888(saturate(0.5 + 0.5 * PackNormalOctQuadEncode(normal)));
#endif
    return float4(normal, 0.0);
}

#ifdef WINGBEAT_MOTION_PASS
float4 MotionFragment(Varyings input) : SV_Target {
    Surface(input);
    return float4(CalcNdcMotionVectorFromCsPositions(input.nowCS, input.beforeCS), 0.0, 0.0);
}
#endif

#endif
