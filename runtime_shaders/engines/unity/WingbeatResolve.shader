// Smooths a mesh's smear in URP. It needs the Opaque Texture, at full size.
Shader "Wingbeat/Resolve" {
    Properties {
        [MainTexture] _BaseMap ("Base map", 2D) = "white" {}
        _BaseMapTurn ("V into U, U into V, UV set", Vector) = (0, 0, 0, 0)
        [MainColor] _BaseColor ("Base colour", Color) = (1, 1, 1, 1)
        _Cutoff ("Alpha cutoff", Range(0, 1)) = 0

        [NoScaleOffset] _WbAnimation ("Animation", 2D) = "black" {}
        [NoScaleOffset] _WbClips ("Clips", 2D) = "black" {}
        _WbPlay ("Clip, phase, speed, mode", Vector) = (0, 0, 1, 0)
        [HideInInspector] _WbTier ("Copy, copies, blur, shutter", Vector) = (0, 1, 0, 0)
        [HideInInspector] _WbScripted ("Scripted", Float) = 0
        [HideInInspector] _WbResolved ("Resolved", Float) = 0
        [HideInInspector] _WbFrom ("The clip that fades out", Vector) = (0, 0, 1, 0)
        [HideInInspector] _WbCrossfade ("Its weight, now and a frame ago", Vector) = (0, 0, 0, 0)
        [HideInInspector] _WbVelocity ("Velocity", Vector) = (0, 0, 0, 0)
    }
    SubShader {
        // Before all else that is transparent, which the Opaque Texture lacks.
        Tags { "RenderPipeline" = "UniversalPipeline" "Queue" = "Transparent-499" "DisableBatching" = "True" }

        Pass {
            Name "UniversalForwardOnly"
            Tags { "LightMode" = "UniversalForwardOnly" }
            ColorMask RGB
            ZWrite Off
            Offset -1, -1
            Cull Off
            HLSLPROGRAM
            #pragma target 3.5
            #pragma vertex Played
            #pragma fragment ResolveFragment
            #pragma multi_compile_instancing
            #include "WingbeatResolvePass.hlsl"
            ENDHLSL
        }
    }
}
