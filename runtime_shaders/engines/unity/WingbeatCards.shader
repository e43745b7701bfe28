// Draws a blur part's cards in URP.
Shader "Wingbeat/Cards" {
    Properties {
        [NoScaleOffset] _WbClips ("Clips", 2D) = "black" {}
        _WbPlay ("Clip, phase, speed, mode", Vector) = (0, 0, 1, 0)
        _WbTier ("Unused, unused, weight, shutter in clip time", Vector) = (0, 0, 1, 1)
        [HideInInspector] _WbScripted ("Scripted", Float) = 0
        [HideInInspector] _WbResolved ("Resolved", Float) = 0
        [HideInInspector] _WbFrom ("The clip that fades out", Vector) = (0, 0, 1, 0)
        [HideInInspector] _WbCrossfade ("Its weight, now and a frame ago", Vector) = (0, 0, 0, 0)
        [HideInInspector] _WbVelocity ("Velocity", Vector) = (0, 0, 0, 0)

        [NoScaleOffset] _WbAnchor ("Anchor", 2D) = "black" {}
        [NoScaleOffset] _WbAtlas ("Atlas", 2D) = "black" {}
        [HideInInspector] _WbPart ("Part", Vector) = (1, 1, 1, 0)
        [HideInInspector] _WbCards ("Cards", Vector) = (1, 1, 1, 1)
        _WbShimmer ("Shimmer", Range(0, 1)) = 0

        // The SRP Batcher wants a property for all of the buffer, which the volume uses too.
        [HideInInspector] _WbVoxels ("Unused", Vector) = (0, 0, 0, 0)
        [HideInInspector] _WbBoxMin ("Unused", Vector) = (0, 0, 0, 0)
        [HideInInspector] _WbBoxMax ("Unused", Vector) = (0, 0, 0, 0)
        [HideInInspector] _WbDivide ("Unused", Vector) = (0, 0, 0, 0)
    }
    SubShader {
        Tags { "RenderPipeline" = "UniversalPipeline" "Queue" = "Transparent" "DisableBatching" = "True" }

        Pass {
            Name "UniversalForwardOnly"
            Tags { "LightMode" = "UniversalForwardOnly" }
            Blend One OneMinusSrcAlpha
            ZWrite Off
            Cull Back
            HLSLPROGRAM
            #pragma target 3.5
            #pragma vertex CardsVertex
            #pragma fragment CardsFragment
            #pragma multi_compile_instancing
            #pragma multi_compile_fog
            #include "WingbeatBlurPasses.hlsl"
            ENDHLSL
        }
    }
}
