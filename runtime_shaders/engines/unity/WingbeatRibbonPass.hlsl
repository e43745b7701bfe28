#ifndef WINGBEAT_RIBBON_PASS_INCLUDED
#define WINGBEAT_RIBBON_PASS_INCLUDED

// The pass of WingbeatRibbons.shader.

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"

CBUFFER_START(UnityPerMaterial)
float4 _BaseColor, _WbRibbons0, _WbRibbons1;
#include "WingbeatUninstanced.hlsl"
CBUFFER_END

#include "WingbeatInstance.hlsl"

Texture2D<float4> _WbAnimation;
TEXTURE2D(_WbWave);
SAMPLER(sampler_WbWave);
TEXTURE2D(_WbPattern);
SAMPLER(sampler_WbPattern);
TEXTURE2D(_WbFade);
SAMPLER(sampler_WbFade);
TEXTURE2D(_WbBloom);
SAMPLER(sampler_WbBloom);

struct Attributes {
    float3 position : POSITION;
    float3 normal : NORMAL;
    float4 colour : COLOR;
    float2 uv : TEXCOORD0;
    float2 along : TEXCOORD1;
    float2 freedom : TEXCOORD2;
    float2 lookup : TEXCOORD3; // The import script copies it here.
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct Varyings {
    float4 positionCS : SV_POSITION;
    float4 colour : COLOR;
    float4 panned : TEXCOORD0;
    float2 along : TEXCOORD1;
    float3 positionWS : TEXCOORD2;
    float3 normalWS : TEXCOORD3;
    UNITY_VERTEX_OUTPUT_STEREO
};

Varyings RibbonVertex(Attributes input) {
    Varyings output = (Varyings)0;
    UNITY_SETUP_INSTANCE_ID(input);
    UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output);

    WbRibbons ribbons = wb_ribbons(_WbRibbons0, _WbRibbons1);
    WbVertex mesh;
    mesh.position = input.position;
    mesh.normal = input.normal;
    mesh.tangent = float4(1.0, 0.0, 0.0, 1.0);
    WbVertex played = InstanceVertex(_WbAnimation, mesh, input.lookup, 0.0);
    float3 velocity = mul(UNITY_MATRIX_I_M, float4(UNITY_ACCESS_INSTANCED_PROP(Wingbeat, _WbVelocity).xyz, 0.0)).xyz;

    output.positionWS = TransformObjectToWorld(played.position + wb_ribbon_lag(ribbons, input.freedom.x, velocity));
    output.positionCS = TransformWorldToHClip(output.positionWS);
    output.normalWS = TransformObjectToWorldNormal(played.normal);
    output.panned = wb_ribbon_uvs(ribbons, input.uv, WingbeatClock(0.0), 0.0);
    output.along = input.along;
    output.colour = input.colour;
    return output;
}

float4 RibbonFragment(Varyings input) : SV_Target {
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input);
    float facing = dot(normalize(input.normalWS), GetWorldSpaceNormalizeViewDir(input.positionWS));
    WbGlow glow = wb_ribbon_glow(wb_ribbons(_WbRibbons0, _WbRibbons1),
                                 SAMPLE_TEXTURE2D(_WbWave, sampler_WbWave, input.panned.xy),
                                 SAMPLE_TEXTURE2D(_WbPattern, sampler_WbPattern, input.panned.zw),
                                 SAMPLE_TEXTURE2D(_WbFade, sampler_WbFade, input.along),
                                 SAMPLE_TEXTURE2D(_WbBloom, sampler_WbBloom, input.along), input.colour, facing);
    // Fog dims added light, and adds none of its own.
    float fog = ComputeFogFactor(TransformWorldToHClip(input.positionWS).z);
    return float4(MixFogColor(_BaseColor.rgb * (glow.light + glow.bloom), float3(0.0, 0.0, 0.0), fog), 0.0);
}

#endif
