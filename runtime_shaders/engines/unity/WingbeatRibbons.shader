// Draws a bake's ribbons in URP. They add light, so they need no order and cast no shadow.
Shader "Wingbeat/Ribbons" {
    Properties {
        [MainColor] [HDR] _BaseColor ("Tint", Color) = (1, 1, 1, 1)
        [NoScaleOffset] _WbWave ("Wave", 2D) = "white" {}
        [NoScaleOffset] _WbPattern ("Pattern", 2D) = "white" {}
        [NoScaleOffset] _WbFade ("Fade", 2D) = "white" {}
        [NoScaleOffset] _WbBloom ("Bloom", 2D) = "black" {}
        [HideInInspector] _WbRibbons0 ("Lag, reach, wave speed, pattern speed", Vector) = (0, 0, 0, 0)
        [HideInInspector] _WbRibbons1 ("Pattern scale, brightness, bloom", Vector) = (1, 1, 1, 0)

        [NoScaleOffset] _WbAnimation ("Animation", 2D) = "black" {}
        [NoScaleOffset] _WbClips ("Clips", 2D) = "black" {}
        _WbPlay ("Clip, phase, speed, mode", Vector) = (0, 0, 1, 0)
        [HideInInspector] _WbVelocity ("Velocity", Vector) = (0, 0, 0, 0)
        [HideInInspector] _WbScripted ("Scripted", Float) = 0
        [HideInInspector] _WbTier ("Tier", Vector) = (0, 1, 0, 0)
        [HideInInspector] _WbResolved ("Resolved", Float) = 0
        [HideInInspector] _WbFrom ("The clip that fades out", Vector) = (0, 0, 1, 0)
        [HideInInspector] _WbCrossfade ("Its weight, now and a frame ago", Vector) = (0, 0, 0, 0)
    }
    SubShader {
        Tags { "RenderPipeline" = "UniversalPipeline" "Queue" = "Transparent" "DisableBatching" = "True" }

        Pass {
            Name "UniversalForwardOnly"
            Tags { "LightMode" = "UniversalForwardOnly" }
            Blend One One
            ZWrite Off
            Cull Off
            HLSLPROGRAM
            #pragma target 3.5
            #pragma vertex RibbonVertex
            #pragma fragment RibbonFragment
            #pragma multi_compile_instancing
            #pragma multi_compile_fog
            #include "WingbeatRibbonPass.hlsl"
            ENDHLSL
        }
    }
}
