#ifndef WINGBEAT_LIT_PASSES_INCLUDED
#define WINGBEAT_LIT_PASSES_INCLUDED

// The passes of WingbeatLit.shader. Each starts from Played() and Surface(), so that all draw the same pixels.

#include "WingbeatMesh.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/MotionVectorsCommon.hlsl"

TEXTURE2D(_BumpMap);
SAMPLER(sampler_BumpMap);
TEXTURE2D(_MetallicRoughnessMap);
SAMPLER(sampler_MetallicRoughnessMap);
TEXTURE2D(_OcclusionMap);
SAMPLER(sampler_OcclusionMap);
TEXTURE2D(_EmissionMap);
SAMPLER(sampler_EmissionMap);
float3 _LightDirection, _LightPosition; // URP sets these for the shadow caster.

// The base colour. It discards what is cut out, and the pixels that belong to the smear's other copies.
float4 SurfaceWithAlpha(Varyings input) {
    UNITY_SETUP_INSTANCE_ID(input);
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input);
    float4 colour = input.colour * SAMPLE_MAP(_BaseMap, input);
    bool resolved = UNITY_ACCESS_INSTANCED_PROP(Wingbeat, _WbResolved) > 0.0;
    float2 pixel = input.positionCS.xy;
    if (colour.a < _Cutoff || !(resolved ? WingbeatOwns(pixel, InstanceTier()) : WingbeatKeeps(pixel, InstanceTier())))
        discard;
    return colour;
}

float3 Surface(Varyings input) {
    return SurfaceWithAlpha(input).rgb;
}

float3 SurfaceNormal(Varyings input, bool front) {
    float4 texel = SAMPLE_MAP(_BumpMap, input);
    // A glTF's map is plain RGB on every platform. Unity's own normal maps are packed as each platform likes.
    float3 bump = _BumpPlain > 0.5 ? (2.0 * texel.xyz - 1.0) * float3(_BumpScale, _BumpScale, 1.0)
                                   : UnpackNormalScale(texel, _BumpScale);
    float3 bitangent = input.tangentWS.w * cross(input.normalWS, input.tangentWS.xyz);
    float3 normal = normalize(bump.x * input.tangentWS.xyz + bump.y * bitangent + bump.z * input.normalWS);
    return front ? normal : -normal;
}

float4 ForwardFragment(Varyings input, FRONT_FACE_TYPE face : FRONT_FACE_SEMANTIC) : SV_Target {
    float4 colour = SurfaceWithAlpha(input);
#ifndef _SURFACE_TYPE_TRANSPARENT
    colour.a = 1.0;
#endif
    float4 metallicRoughness = SAMPLE_MAP(_MetallicRoughnessMap, input);
    SurfaceData surface = (SurfaceData)0;
    surface.albedo = colour.rgb;
    surface.metallic = _Metallic * metallicRoughness.b;
    surface.smoothness = 1.0 - _Roughness * metallicRoughness.g;
    surface.occlusion = lerp(1.0, SAMPLE_MAP(_OcclusionMap, input).r, _OcclusionStrength);
    surface.emission = _EmissionStrength * _EmissionColor.rgb * SAMPLE_MAP(_EmissionMap, input).rgb;
    surface.alpha = colour.a;

    InputData inputs = (InputData)0;
    inputs.positionWS = input.positionWS;
    inputs.normalWS = SurfaceNormal(input, IS_FRONT_VFACE(face, true, false));
    inputs.viewDirectionWS = GetWorldSpaceNormalizeViewDir(input.positionWS);
    inputs.shadowCoord = TransformWorldToShadowCoord(input.positionWS);
    inputs.bakedGI = SampleSH(inputs.normalWS);
    inputs.normalizedScreenSpaceUV = GetNormalizedScreenSpaceUV(input.positionCS);
    inputs.shadowMask = float4(1.0, 1.0, 1.0, 1.0);
    float3 lit = _Unlit > 0.5 ? colour.rgb : UniversalFragmentPBR(inputs, surface).rgb;
    return float4(MixFog(lit, ComputeFogFactor(TransformWorldToHClip(input.positionWS).z)), colour.a);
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
    float alpha = SurfaceWithAlpha(input).a;
#ifdef _SURFACE_TYPE_TRANSPARENT
    // A shadow map has no shades, so a blended surface casts where it is more there than not.
    if (alpha < 0.5)
        discard;
#endif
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
