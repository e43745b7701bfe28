// Goes inside a shader's UnityPerMaterial buffer, before WingbeatInstance.hlsl. The SRP Batcher needs every property to
// be there, so without instancing that is where an instance's own are too.

#ifndef UNITY_INSTANCING_ENABLED
#define WINGBEAT_UNINSTANCED
float4 _WbPlay, _WbTier, _WbFrom, _WbCrossfade, _WbVelocity;
float _WbScripted, _WbResolved;
#endif
