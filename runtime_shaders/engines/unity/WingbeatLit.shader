// Plays a bake's mesh in URP.
Shader "Wingbeat/Lit" {
    Properties {
        [MainTexture] _BaseMap ("Base map", 2D) = "white" {}
        _BaseMapTurn ("V into U, U into V, UV set", Vector) = (0, 0, 0, 0)
        [MainColor] _BaseColor ("Base colour", Color) = (1, 1, 1, 1)
        _Cutoff ("Alpha cutoff", Range(0, 1)) = 0
        _BumpMap ("Normal map", 2D) = "bump" {}
        _BumpMapTurn ("V into U, U into V, UV set", Vector) = (0, 0, 0, 0)
        [ToggleUI] _BumpPlain ("Normal map is plain RGB", Float) = 0
        _BumpScale ("Normal scale", Float) = 1
        _MetallicRoughnessMap ("Roughness (G) and metallic (B) map", 2D) = "white" {}
        _MetallicRoughnessMapTurn ("V into U, U into V, UV set", Vector) = (0, 0, 0, 0)
        _Metallic ("Metallic", Range(0, 1)) = 0
        _Roughness ("Roughness", Range(0, 1)) = 0.6
        _OcclusionMap ("Occlusion (R) map", 2D) = "white" {}
        _OcclusionMapTurn ("V into U, U into V, UV set", Vector) = (0, 0, 0, 0)
        _OcclusionStrength ("Occlusion strength", Range(0, 1)) = 1
        _EmissionMap ("Emission map", 2D) = "white" {}
        _EmissionMapTurn ("V into U, U into V, UV set", Vector) = (0, 0, 0, 0)
        _EmissionColor ("Emission colour", Color) = (0, 0, 0, 1)
        _EmissionStrength ("Emission strength", Float) = 1
        [ToggleUI] _Unlit ("Unlit", Float) = 0
        [Enum(UnityEngine.Rendering.CullMode)] _Cull ("Cull", Float) = 0
        [HideInInspector] _SrcBlend ("Source blend", Float) = 1
        [HideInInspector] _DstBlend ("Destination blend", Float) = 0
        [HideInInspector] _ZWrite ("Writes depth", Float) = 1

        [NoScaleOffset] _WbAnimation ("Animation", 2D) = "black" {}
        [NoScaleOffset] _WbClips ("Clips", 2D) = "black" {}
        _WbPlay ("Clip, phase, speed, mode", Vector) = (0, 0, 1, 0)
        [HideInInspector] _WbTier ("Copy, copies, blur, shutter", Vector) = (0, 1, 0, 0)
        [HideInInspector] _WbScripted ("Scripted", Float) = 0
        [HideInInspector] _WbFrom ("The clip that fades out", Vector) = (0, 0, 1, 0)
        [HideInInspector] _WbCrossfade ("Its weight, now and a frame ago", Vector) = (0, 0, 0, 0)
        [HideInInspector] _WbVelocity ("Velocity", Vector) = (0, 0, 0, 0)
        [HideInInspector] _WbResolved ("Resolved", Float) = 0

        _WbDisableDistance ("Wind's disable distance, or 0", Float) = 0
        [HideInInspector] _WbFoliage0 ("Foliage 0", Vector) = (0, 0, 0, 0)
        [HideInInspector] _WbFoliage1 ("Foliage 1", Vector) = (0, 0, 0, 0)
        [HideInInspector] _WbFoliage2 ("Foliage 2", Vector) = (0, 0, 0, 0)
        [HideInInspector] _WbFoliage3 ("Foliage 3", Vector) = (0, 0, 0, 0)
        [HideInInspector] _WbFoliage4 ("Foliage 4", Vector) = (0, 0, 0, 0)
    }
    SubShader {
        // Batching would move the vertices out of the model's space.
        Tags { "RenderPipeline" = "UniversalPipeline" "RenderType" = "Opaque" "DisableBatching" = "True" }
        Cull [_Cull]

        Pass {
            Name "UniversalForwardOnly"
            Tags { "LightMode" = "UniversalForwardOnly" }
            Blend [_SrcBlend] [_DstBlend], One [_DstBlend]
            ZWrite [_ZWrite]
            HLSLPROGRAM
            #pragma target 3.5
            #pragma vertex Played
            #pragma fragment ForwardFragment
            #pragma multi_compile_instancing
            #pragma instancing_options renderinglayer
            #pragma shader_feature_local_vertex _ _WB_WIND _WB_WIND_COLOURS
            #pragma shader_feature_local_fragment _ _SURFACE_TYPE_TRANSPARENT
            #pragma multi_compile_fog
            #pragma multi_compile _ _MAIN_LIGHT_SHADOWS _MAIN_LIGHT_SHADOWS_CASCADE _MAIN_LIGHT_SHADOWS_SCREEN
            #pragma multi_compile _ _ADDITIONAL_LIGHTS
            // Unity 6.1 renamed the keyword of Forward+, and warns of the old one.
            #if UNITY_VERSION >= 60010000
            #pragma multi_compile _ _CLUSTER_LIGHT_LOOP
            #pragma multi_compile_fragment _ _REFLECTION_PROBE_ATLAS
            #else
            #pragma multi_compile _ _FORWARD_PLUS
            #endif
            #pragma multi_compile _ _LIGHT_LAYERS
            #pragma multi_compile_fragment _ _REFLECTION_PROBE_BLENDING
            #pragma multi_compile_fragment _ _REFLECTION_PROBE_BOX_PROJECTION
            #pragma multi_compile_fragment _ _SCREEN_SPACE_OCCLUSION
            #pragma multi_compile_fragment _ _LIGHT_COOKIES
            #pragma multi_compile_fragment _ _ADDITIONAL_LIGHT_SHADOWS
            #pragma multi_compile_fragment _ _SHADOWS_SOFT _SHADOWS_SOFT_LOW _SHADOWS_SOFT_MEDIUM _SHADOWS_SOFT_HIGH
            #include "WingbeatLitPasses.hlsl"
            ENDHLSL
        }

        Pass {
            Name "ShadowCaster"
            Tags { "LightMode" = "ShadowCaster" }
            ColorMask 0
            HLSLPROGRAM
            #pragma target 3.5
            #pragma vertex ShadowVertex
            #pragma fragment DepthFragment
            #pragma multi_compile_instancing
            #pragma shader_feature_local_vertex _ _WB_WIND _WB_WIND_COLOURS
            #pragma shader_feature_local_fragment _ _SURFACE_TYPE_TRANSPARENT
            #pragma multi_compile_vertex _ _CASTING_PUNCTUAL_LIGHT_SHADOW
            #include "WingbeatLitPasses.hlsl"
            ENDHLSL
        }

        Pass {
            Name "DepthOnly"
            Tags { "LightMode" = "DepthOnly" }
            ColorMask R
            HLSLPROGRAM
            #pragma target 3.5
            #pragma vertex Played
            #pragma fragment DepthFragment
            #pragma multi_compile_instancing
            #pragma shader_feature_local_vertex _ _WB_WIND _WB_WIND_COLOURS
            #include "WingbeatLitPasses.hlsl"
            ENDHLSL
        }

        Pass {
            Name "DepthNormalsOnly"
            Tags { "LightMode" = "DepthNormalsOnly" }
            HLSLPROGRAM
            #pragma target 3.5
            #pragma vertex Played
            #pragma fragment NormalsFragment
            #pragma multi_compile_instancing
            #pragma shader_feature_local_vertex _ _WB_WIND _WB_WIND_COLOURS
            #pragma multi_compile_fragment _ _GBUFFER_NORMALS_OCT
            #include "WingbeatLitPasses.hlsl"
            ENDHLSL
        }

        Pass {
            Name "MotionVectors"
            Tags { "LightMode" = "MotionVectors" }
            ColorMask RG
            HLSLPROGRAM
            #pragma target 3.5
            #pragma vertex Played
            #pragma fragment MotionFragment
            #pragma multi_compile_instancing
            #pragma shader_feature_local_vertex _ _WB_WIND _WB_WIND_COLOURS
            #define WINGBEAT_MOTION_PASS
            #include "WingbeatLitPasses.hlsl"
            ENDHLSL
        }
    }
}
