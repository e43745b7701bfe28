#ifndef WINGBEAT_BLUR_PASSES_INCLUDED
#define WINGBEAT_BLUR_PASSES_INCLUDED

// The passes of WingbeatCards.shader and WingbeatVolume.shader. Both give premultiplied colour.

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"

CBUFFER_START(UnityPerMaterial)
float4 _WbPart;   // The period, the repeats and the anchor's width.
float4 _WbCards;  // The direction scale, and the columns of a sheet.
float4 _WbVoxels; // And the steps.
float4 _WbBoxMin, _WbBoxMax, _WbDivide;
float _WbShimmer;
#include "WingbeatUninstanced.hlsl"
CBUFFER_END

#include "WingbeatInstance.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareDepthTexture.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"

Texture2D<float4> _WbAnchor;
Texture2D<float4> _WbAtlas;
SamplerState sampler_WbAtlas;

struct Attributes {
    float3 position : POSITION;
    float3 normal : NORMAL;
    float2 uv : TEXCOORD0;
    float2 rows : TEXCOORD1;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct Varyings {
    float4 positionCS : SV_POSITION;
    float4 uvs : TEXCOORD0;
    float3 positionWS : TEXCOORD1;
    float3 normal : TEXCOORD2;
    nointerpolation float4 anchorAndTime : TEXCOORD3;
    nointerpolation float4 rotation : TEXCOORD4;
    UNITY_VERTEX_INPUT_INSTANCE_ID
    UNITY_VERTEX_OUTPUT_STEREO
};

Varyings CardsVertex(Attributes input) {
    Varyings output = (Varyings)0;
    UNITY_SETUP_INSTANCE_ID(input);
    UNITY_TRANSFER_INSTANCE_ID(input, output);
    UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output);

    WbClip baked = InstanceClip();
    float time = InstanceTime(baked, 0.0);
    WbAnchor anchor = wb_anchor(_WbAnchor, int(_WbPart.z), time / baked.duration);
    output.positionWS = TransformObjectToWorld(wb_to_model(anchor, input.position));
    output.positionCS = TransformWorldToHClip(output.positionWS);
    output.uvs = float4(input.uv, input.rows);
    output.normal = input.normal;
    output.anchorAndTime = float4(anchor.position, time);
    output.rotation = anchor.rotation;
    return output;
}

// The mesh is Unity's cube, one unit wide.
Varyings VolumeVertex(Attributes input) {
    input.position = lerp(_WbBoxMin.xyz, _WbBoxMax.xyz, input.position + 0.5);
    return CardsVertex(input);
}

float3 WorldToPart(Varyings input, float3 positionWS) {
    return wb_unrotate(input.rotation, TransformWorldToObject(positionWS) - input.anchorAndTime.xyz);
}

float3 RayInPart(Varyings input) {
    return wb_unrotate(input.rotation, TransformWorldToObjectDir(-GetWorldSpaceNormalizeViewDir(input.positionWS)));
}

WbWindow OpenShutter(Varyings input) {
    return wb_window(_WbPart.x, int(_WbPart.y), input.anchorAndTime.w, InstanceTier().w);
}

// The main light and the ambient light, without shadows.
float4 Shade(Varyings input, WbBlur blur) {
    float3 normal = wb_rotate(input.rotation, blur.normal);
    Light sun = GetMainLight();
    float3 light = SampleSH(TransformObjectToWorldNormal(normal + 1e-4)) +
                   sun.color * wb_blur_diffuse(normal, TransformWorldToObjectDir(sun.direction));
    float fog = ComputeFogFactor(TransformWorldToHClip(input.positionWS).z);
    return float4(MixFog(blur.colour * light, fog), 1.0) * saturate(blur.alpha) * InstanceTier().z;
}

float4 CardsFragment(Varyings input) : SV_Target {
    UNITY_SETUP_INSTANCE_ID(input);
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input);
    WbCards cards;
    cards.direction_scale = _WbCards.xyz;
    cards.columns = _WbCards.w;
    WbShimmer shimmer = wb_cards_shimmer(input.uvs.xy, fmod(_WingbeatClock.x, 10.0) + _WingbeatClock.y, _WbShimmer);
    WbBlur blur =
        wb_cards(_WbAtlas, sampler_WbAtlas, cards, wb_cards_place(cards, input.uvs.xy + shimmer.pan, input.uvs.zw),
                 normalize(input.normal + 1e-9), RayInPart(input), OpenShutter(input));
    blur.alpha *= shimmer.gain;
    return Shade(input, blur);
}

float4 VolumeFragment(Varyings input) : SV_Target {
    UNITY_SETUP_INSTANCE_ID(input);
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input);
    WbVolume volume;
    volume.box_min = _WbBoxMin.xyz;
    volume.box_max = _WbBoxMax.xyz;
    volume.voxels = _WbVoxels.xyz;
    volume.steps = int(_WbVoxels.w);
    volume.divide = _WbDivide;

    float2 screen = GetNormalizedScreenSpaceUV(input.positionCS);
    float depth = SampleSceneDepth(screen);
    // In a crossfade, the farthest of the pattern's depths is that behind the smear.
    [unroll] for (int tap = 1; tap < WB_MOST_COPIES; ++tap) {
        if (InstanceTier().z >= 1.0)
            break;
        float beside = SampleSceneDepth(GetNormalizedScreenSpaceUV(input.positionCS + float4(wb_smear_tap(tap), 0, 0)));
#if UNITY_REVERSED_Z
        depth = min(depth, beside);
#else
        depth = max(depth, beside);
#endif
    }
#if !UNITY_REVERSED_Z
    depth = lerp(UNITY_NEAR_CLIP_VALUE, 1.0, depth);
#endif
    // Back along the ray to the camera, or to the plane of an orthographic one.
    float3 toEye = GetWorldSpaceNormalizeViewDir(input.positionWS);
    float3 eye = WorldToPart(input, input.positionWS + toEye * dot(GetCameraPositionWS() - input.positionWS, toEye));
    float3 scene = WorldToPart(input, ComputeWorldSpacePosition(screen, depth, UNITY_MATRIX_I_VP));
    return Shade(input, wb_volume(_WbAtlas, sampler_WbAtlas, volume, eye, RayInPart(input), distance(eye, scene),
                                  OpenShutter(input), 0.5));
}

#endif
