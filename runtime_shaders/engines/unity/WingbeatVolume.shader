// Draws a blur part's volume in URP. It needs the camera's depth texture.
Shader "Wingbeat/Volume" {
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
        [HideInInspector] _WbVoxels ("Voxels", Vector) = (2, 2, 2, 1)
        [HideInInspector] _WbBoxMin ("Box minimum", Vector) = (0, 0, 0, 0)
        [HideInInspector] _WbBoxMax ("Box maximum", Vector) = (1, 1, 1, 0)
        [HideInInspector] _WbDivide ("Divide", Vector) = (0, 0, 0, 0)

        // The SRP Batcher wants a property for all of the buffer, which the cards use too.
        [HideInInspector] _WbCards ("Unused", Vector) = (0, 0, 0, 0)
        [HideInInspector] _WbShimmer ("Unused", Float) = 0
    }
    SubShader {
        Tags { "RenderPipeline" = "UniversalPipeline" "Queue" = "Transparent" "DisableBatching" = "True" }

        Pass {
            Name "UniversalForwardOnly"
            Tags { "LightMode" = "UniversalForwardOnly" }
            Blend One OneMinusSrcAlpha
            ZWrite Off
            ZTest Always
            Cull Front
            HLSLPROGRAM
            #pragma target 3.5
            #pragma vertex VolumeVertex
            #pragma fragment VolumeFragment
            #pragma multi_compile_instancing
            #pragma multi_compile_fog
            #include "WingbeatBlurPasses.hlsl"
            ENDHLSL
        }
    }
}
