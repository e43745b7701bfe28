#ifndef WINGBEAT_INSTANCE_INCLUDED
#define WINGBEAT_INSTANCE_INCLUDED

// What each instance of the URP shaders has of its own. Wingbeat.hlsl says what the numbers are.

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
#include "Wingbeat.hlsl"

Texture2D<float4> _WbClips;

UNITY_INSTANCING_BUFFER_START(Wingbeat)
    UNITY_DEFINE_INSTANCED_PROP(float4, _WbPlay)
    UNITY_DEFINE_INSTANCED_PROP(float4, _WbTier)
    UNITY_DEFINE_INSTANCED_PROP(float, _WbScripted)
    UNITY_DEFINE_INSTANCED_PROP(float, _WbResolved)  // 1 while Wingbeat/Resolve smooths this smear.
    UNITY_DEFINE_INSTANCED_PROP(float4, _WbVelocity) // In the world. Ribbons trail behind it.
UNITY_INSTANCING_BUFFER_END(Wingbeat)

WbClip InstanceClip() {
    return WingbeatClip(_WbClips, UNITY_ACCESS_INSTANCED_PROP(Wingbeat, _WbPlay));
}

float InstanceTime(WbClip baked, float framesAgo) {
    return WingbeatTime(baked, UNITY_ACCESS_INSTANCED_PROP(Wingbeat, _WbPlay),
                        UNITY_ACCESS_INSTANCED_PROP(Wingbeat, _WbScripted), framesAgo);
}

float4 InstanceTier() {
    return UNITY_ACCESS_INSTANCED_PROP(Wingbeat, _WbTier);
}

#endif
