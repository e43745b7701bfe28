// Stands in for UnityEngine and UnityEditor: the declarations that the adapter uses, so that it can be compiled.
using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public class TooltipAttribute : Attribute { public TooltipAttribute(string text) {} }
    public class HideInInspector : Attribute {}
    public class RuntimeInitializeOnLoadMethodAttribute : Attribute {}
    public enum ColorSpace { Gamma, Linear }
    public enum FilterMode { Point, Bilinear }
    public enum TextureWrapMode { Clamp, Repeat }
    public enum TextureFormat { RGBA32, RGBAHalf, RGBAFloat }
    public struct Color {}
    public struct Matrix4x4 { public float m11; }
    public struct Vector2 {}
    public struct Vector3
    {
        public float x, y, z;
        public static float Distance(Vector3 a, Vector3 b) => 0;
        public static Vector3 Lerp(Vector3 a, Vector3 b, float share) => a;
        public static Vector3 operator -(Vector3 a, Vector3 b) => a;
        public static Vector3 operator /(Vector3 a, float divisor) => a;
    }
    public struct Vector4
    {
        public Vector4(float x, float y, float z, float w) {}
        public static implicit operator Vector3(Vector4 v) => new Vector3();
        public static implicit operator Vector4(Vector3 v) => new Vector4();
    }
    public struct Bounds
    {
        public Vector3 ClosestPoint(Vector3 point) => point;
        public void Encapsulate(Bounds other) {}
        public void SetMinMax(Vector3 min, Vector3 max) {}
    }
    public static class Mathf { public static int Clamp(int value, int min, int max) => value; }
    public static class Time { public static float deltaTime; public static double timeAsDouble; }
    public static class JsonUtility { public static T FromJson<T>(string json) => default(T); }
    public static class Resources { public static T GetBuiltinResource<T>(string path) where T : Object => null; }
    public class Object
    {
        public string name;
        public static implicit operator bool(Object value) => value != null;
        public static T Instantiate<T>(T original) where T : Object => original;
        public static T Instantiate<T>(T original, Transform parent) where T : Object => original;
        public static void DestroyImmediate(Object value) {}
    }
    public class GameObject : Object
    {
        public GameObject(string name) {}
        public Transform transform;
        public T AddComponent<T>() where T : Component => null;
        public T[] GetComponentsInChildren<T>(bool includeInactive) => null;
    }
    public class Component : Object { public Transform transform; public T GetComponent<T>() => default(T); }
    public class MonoBehaviour : Component {}
    public class Transform : Component
    {
        public Transform parent;
        public Vector3 position, forward, lossyScale;
        public Vector3 TransformPoint(Vector3 point) => point;
        public Vector3 InverseTransformPoint(Vector3 point) => point;
        public void SetParent(Transform parent, bool worldPositionStays) {}
    }
    public class Camera : Component
    {
        public static Camera main;
        public bool orthographic;
        public int pixelHeight;
        public float nearClipPlane;
        public Matrix4x4 projectionMatrix;
    }
    public class Renderer : Component
    {
        public bool enabled;
        public Material sharedMaterial;
        public Rendering.ShadowCastingMode shadowCastingMode;
        public void SetPropertyBlock(MaterialPropertyBlock block) {}
    }
    public class MeshRenderer : Renderer {}
    public class MeshFilter : Component { public Mesh sharedMesh; }
    public class Mesh : Object
    {
        public Bounds bounds;
        public int vertexCount;
        public void GetUVs(int channel, List<Vector2> uvs) {}
        public void SetUVs(int channel, List<Vector2> uvs) {}
        public void RecalculateTangents() {}
    }
    public class Shader : Object
    {
        public static Shader Find(string name) => null;
        public static int PropertyToID(string name) => 0;
        public static void SetGlobalVector(int id, Vector4 value) {}
    }
    public class MaterialPropertyBlock
    {
        public void SetFloat(int id, float value) {}
        public void SetVector(int id, Vector4 value) {}
    }
    public class Material : Object
    {
        public Material(Shader shader) {}
        public bool enableInstancing;
        public bool HasProperty(string name) => false;
        public bool IsKeywordEnabled(string name) => false;
        public void EnableKeyword(string name) {}
        public void DisableKeyword(string name) {}
        public Color GetColor(string name) => new Color();
        public float GetFloat(string name) => 0;
        public Texture GetTexture(string name) => null;
        public void SetColor(string name, Color value) {}
        public void SetFloat(string name, float value) {}
        public void SetTexture(string name, Texture value) {}
        public void SetVector(string name, Vector4 value) {}
        public void SetShaderPassEnabled(string name, bool enabled) {}
    }
    public class Texture : Object { public int width, height; public FilterMode filterMode; }
    public class Texture2D : Texture
    {
        public Texture2D(int width, int height, TextureFormat format, bool mipChain, bool linear) {}
        public TextureFormat format;
        public void SetPixelData<T>(T[] data, int mipLevel) {}
        public void Apply() {}
    }
}

namespace UnityEngine.Rendering
{
    public enum ShadowCastingMode { Off }
    public struct ScriptableRenderContext {}
    public static class RenderPipelineManager
    {
        public static event Action<ScriptableRenderContext, List<Camera>> beginContextRendering { add {} remove {} }
    }
}

namespace UnityEngine.Rendering.Universal
{
    public enum Downsampling { None }
    public class UniversalRenderPipeline { public static UniversalRenderPipelineAsset asset; }
    public class UniversalRenderPipelineAsset : Object
    {
        public bool supportsCameraOpaqueTexture;
        public Downsampling opaqueDownsampling;
    }
}

namespace UnityEditor
{
    using UnityEngine;

    public class MenuItem : Attribute { public MenuItem(string path, bool validates = false) {} }
    public enum TextureImporterType { Default }
    public enum TextureImporterAlphaSource { FromInput }
    public enum TextureImporterNPOTScale { None }
    public enum TextureImporterCompression { Uncompressed }
    public enum TextureImporterFormat { RGBA32, RGBAHalf }
    public static class Selection { public static Object activeObject; }
    public static class PlayerSettings { public static ColorSpace colorSpace; }
    public static class EditorUtility { public static void SetDirty(Object value) {} }
    public static class PrefabUtility { public static GameObject SaveAsPrefabAsset(GameObject go, string to) => go; }
    public static class AssetDatabase
    {
        public static string GetAssetPath(Object asset) => "";
        public static bool IsValidFolder(string path) => false;
        public static string CreateFolder(string parent, string name) => "";
        public static void CreateAsset(Object asset, string path) {}
        public static T LoadAssetAtPath<T>(string path) where T : Object => null;
        public static void SaveAssets() {}
    }
    public class AssetImporter : Object
    {
        public static AssetImporter GetAtPath(string path) => null;
        public void SaveAndReimport() {}
    }
    public class TextureImporterPlatformSettings
    {
        public int maxTextureSize;
        public TextureImporterCompression textureCompression;
        public TextureImporterFormat format;
    }
    public class TextureImporter : AssetImporter
    {
        public bool sRGBTexture, alphaIsTransparency, mipmapEnabled;
        public TextureImporterType textureType;
        public TextureImporterAlphaSource alphaSource;
        public TextureImporterNPOTScale npotScale;
        public TextureWrapMode wrapMode, wrapModeU, wrapModeV;
        public FilterMode filterMode;
        public TextureImporterPlatformSettings GetDefaultPlatformTextureSettings() => null;
        public void SetPlatformTextureSettings(TextureImporterPlatformSettings settings) {}
    }
}
