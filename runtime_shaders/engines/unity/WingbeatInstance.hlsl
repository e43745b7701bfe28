#ifndef WINGBEAT_INSTANCE_INCLUDED
#define WINGBEAT_INSTANCE_INCLUDED

// What each instance of the URP shaders has of its own. Wingbeat.hlsl says what the numbers are.

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
#include "Wingbeat.hlsl"

Texture2D<float4> _WbClips;

#ifndef WINGBEAT_UNINSTANCED
UNITY_INSTANCING_BUFFER_START(Wingbeat)
    UNITY_DEFINE_INSTANCED_PROP(float4, _WbPlay)
    UNITY_DEFINE_INSTANCED_PROP(float4, _WbTier)
    UNITY_DEFINE_INSTANCED_PROP(float4, _WbFrom)      // As _WbPlay, for the clip that is fading out.
    UNITY_DEFINE_INSTANCED_PROP(float4, _WbCrossfade) // That clip's weight, now and a frame ago.
    UNITY_DEFINE_INSTANCED_PROP(float4, _WbVelocity)  // In the world. Ribbons trail behind it.
    UNITY_DEFINE_INSTANCED_PROP(float, _WbScripted)
    UNITY_DEFINE_INSTANCED_PROP(float, _WbResolved)   // 1 while Wingbeat/Resolve smooths this smear.
UNITY_INSTANCING_BUFFER_END(Wingbeat)
#endif

WbClip InstanceClip() {
    return WingbeatClip(_WbClips, UNITY_ACCESS_INSTANCED_PROP(Wingbeat, _WbPlay));
}

float InstanceTime(WbClip baked, float framesAgo) {
    return WingbeatTime(baked, UNITY_ACCESS_INSTANCED_PROP(Wingbeat, _WbPlay),
                        UNITY_ACCESS_INSTANCED_PROP(Wingbeat, _WbScripted), framesAgo);
}

// The vertex now or a frame ago. A loop, so that a crossfade does not double the decoder's code.
WbVertex InstanceVertex(WB_TEXTURE(animation), WbVertex mesh, float2 lookup, float framesAgo) {
    float4 weights = UNITY_ACCESS_INSTANCED_PROP(Wingbeat, _WbCrossfade);
    float former = framesAgo > 0.0 ? weights.y : weights.x;
    float4 play = UNITY_ACCESS_INSTANCED_PROP(Wingbeat, _WbPlay);
    WbVertex played = mesh;
    [loop] for (int turn = 0; turn < (former > 0.0 ? 2 : 1); ++turn) {
        WbClip baked = WingbeatClip(_WbClips, play);
        float time = WingbeatTime(baked, play, UNITY_ACCESS_INSTANCED_PROP(Wingbeat, _WbScripted), framesAgo);
        WbVertex own = wb_vertex(animation, baked, mesh, lookup, time);
        if (turn == 0)
            played = own;
        else
            played = wb_crossfade(played, own, former);
        play = UNITY_ACCESS_INSTANCED_PROP(Wingbeat, _WbFrom);
    }
    return played;
}

float4 InstanceTier() {
    return UNITY_ACCESS_INSTANCED_PROP(Wingbeat, _WbTier);
}

#endif
