#ifndef WINGBEAT_RESOLVE_PASS_INCLUDED
#define WINGBEAT_RESOLVE_PASS_INCLUDED

// The pass of WingbeatResolve.shader. It draws the smear's copies again, and gives their pixels the mean of the scene's
// around them.

#include "WingbeatMesh.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareOpaqueTexture.hlsl"

float4 ResolveFragment(Varyings input) : SV_Target {
    UNITY_SETUP_INSTANCE_ID(input);
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input);
    if (input.colour.a * SAMPLE_MAP(_BaseMap, input).a < _Cutoff)
        discard;
    int taps = wb_smear_taps(WingbeatTiersOf(InstanceTier()));
    float3 sum = float3(0.0, 0.0, 0.0);
    for (int tap = 0; tap < taps; ++tap)
        sum += LoadSceneColor(uint2(clamp(input.positionCS.xy + wb_smear_tap(tap), 0.0, _ScaledScreenParams.xy - 1.0)));
    return float4(sum / float(taps), 1.0);
}

#endif
