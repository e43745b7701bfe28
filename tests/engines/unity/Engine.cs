// Stands in for UnityEngine: what the adapter uses, with just enough behaviour to run it. Transforms only translate.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace UnityEngine
{
    public class TooltipAttribute : Attribute { public TooltipAttribute(string text) {} }
    public class HideInInspector : Attribute {}
    public class RuntimeInitializeOnLoadMethodAttribute : Attribute {}
    public enum ColorSpace { Gamma, Linear }
    public enum FilterMode { Point, Bilinear }
    public enum TextureWrapMode { Clamp, Repeat }
    public enum TextureFormat { RGBA32, RGBAHalf, RGBAFloat }
    public struct Color
    {
        public float r, g, b, a;
        public Color(float r, float g, float b, float a) { this.r = r; this.g = g; this.b = b; this.a = a; }
        public Color gamma => new Color(Encode(r), Encode(g), Encode(b), a);
        static float Encode(float linear) => (float)Math.Pow(linear, 1 / 2.2);
    }
    public struct Matrix4x4 { public float m11; }
    public struct Vector2 { public float x, y; public Vector2(float x, float y) { this.x = x; this.y = y; } }
    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public static Vector3 Each(Vector3 a, Vector3 b, Func<float, float, float> of) =>
            new Vector3(of(a.x, b.x), of(a.y, b.y), of(a.z, b.z));
        public static float Distance(Vector3 a, Vector3 b)
        {
            Vector3 d = a - b;
            return (float)Math.Sqrt(d.x * d.x + d.y * d.y + d.z * d.z);
        }
        public static Vector3 Lerp(Vector3 a, Vector3 b, float share) => Each(a, b, (p, q) => p + share * (q - p));
        public static Vector3 operator +(Vector3 a, Vector3 b) => Each(a, b, (p, q) => p + q);
        public static Vector3 operator -(Vector3 a, Vector3 b) => Each(a, b, (p, q) => p - q);
        public static Vector3 operator /(Vector3 a, float divisor) => Each(a, a, (p, _) => p / divisor);
    }
    public struct Vector4
    {
        public float x, y, z, w;
        public Vector4(float x, float y, float z, float w) { this.x = x; this.y = y; this.z = z; this.w = w; }
        public float this[int i]
        {
            get { return new[] { x, y, z, w }[i]; }
            set { this = new Vector4(i == 0 ? value : x, i == 1 ? value : y, i == 2 ? value : z, i == 3 ? value : w); }
        }
        public static implicit operator Vector3(Vector4 v) => new Vector3(v.x, v.y, v.z);
        public static implicit operator Vector4(Vector3 v) => new Vector4(v.x, v.y, v.z, 0);
    }
    public struct Quaternion
    {
        System.Numerics.Quaternion q;
        public Quaternion(float x, float y, float z, float w) { q = new System.Numerics.Quaternion(x, y, z, w); }
        public Quaternion normalized => new Quaternion { q = System.Numerics.Quaternion.Normalize(q) };
        public static Quaternion Lerp(Quaternion a, Quaternion b, float share) =>
            new Quaternion { q = System.Numerics.Quaternion.Lerp(a.q, b.q, share) };
        public static Vector3 operator *(Quaternion turn, Vector3 v)
        {
            var turned = System.Numerics.Vector3.Transform(new System.Numerics.Vector3(v.x, v.y, v.z), turn.q);
            return new Vector3(turned.X, turned.Y, turned.Z);
        }
    }
    public struct Bounds
    {
        public Vector3 min, max;
        public Vector3 size => max - min;
        public Vector3 ClosestPoint(Vector3 point) => Vector3.Each(Vector3.Each(point, min, Math.Max), max, Math.Min);
        public void Encapsulate(Bounds other) =>
            SetMinMax(Vector3.Each(min, other.min, Math.Min), Vector3.Each(max, other.max, Math.Max));
        public void SetMinMax(Vector3 low, Vector3 high) { min = low; max = high; }
    }
    public static class Hash128 { public static int Compute(string text) => text.GetHashCode(); }
    public static class Mathf
    {
        public static int Clamp(int value, int min, int max) => Math.Min(Math.Max(value, min), max);
        public static float Clamp01(float value) => Math.Min(Math.Max(value, 0), 1);
    }
    public static class Debug
    {
        public static List<string> log = new List<string>();
        public static void LogWarning(string text) => log.Add(text);
        public static void LogException(Exception failure) => log.Add(failure.ToString());
    }
    public static class Time { public static float deltaTime; public static double timeAsDouble; }
    public static class Resources { public static T GetBuiltinResource<T>(string path) where T : new() => new T(); }
    public class Object
    {
        public string name;
        public bool destroyed;
        public static implicit operator bool(Object value) => value != null && !value.destroyed;
        public static T Instantiate<T>(T original) where T : Object, new() => Copy(original, new T());
        public static Renderer Instantiate(Renderer original, Transform parent)
        {
            var copy = new GameObject(original.name + "(Clone)");
            copy.transform.SetParent(parent, false);
            copy.AddComponent<MeshFilter>().sharedMesh = original.GetComponent<MeshFilter>().sharedMesh;
            Renderer renderer = copy.AddComponent<MeshRenderer>();
            renderer.sharedMaterial = original.sharedMaterial;
            return renderer;
        }
        public static void DestroyImmediate(Object value)
        {
            value.destroyed = true;
            (value as GameObject)?.transform.parent?.children.Remove(((GameObject)value).transform);
        }
        public static T Copy<T>(T from, T to) where T : Object
        {
            foreach (FieldInfo field in from.GetType().GetFields())
                field.SetValue(to, field.GetValue(from));
            return to;
        }
    }
    public class GameObject : Object
    {
        readonly List<Component> components = new List<Component>();
        public readonly Transform transform;
        public GameObject(string name) { this.name = name; transform = AddComponent<Transform>(); }
        public T AddComponent<T>() where T : Component
        {
            T added = Activator.CreateInstance<T>();
            added.gameObject = this;
            added.name = name;
            components.Add(added);
            return added;
        }
        public T GetComponent<T>() => components.Where(each => each).OfType<T>().FirstOrDefault();
        public T[] GetComponentsInChildren<T>(bool includeInactive) => components.OfType<T>().Concat(
            transform.children.SelectMany(child => child.gameObject.GetComponentsInChildren<T>(true))).ToArray();
    }
    public class Component : Object
    {
        public GameObject gameObject;
        public Transform transform => gameObject.transform;
        public T GetComponent<T>() => gameObject.GetComponent<T>();
    }
    public class MonoBehaviour : Component {}
    public class Transform : Component
    {
        public List<Transform> children = new List<Transform>();
        public Transform parent;
        public Vector3 position, forward, lossyScale = new Vector3(1, 1, 1);
        public Quaternion rotation;
        public int childCount => children.Count;
        public Transform GetChild(int index) => children[index];
        public Vector3 TransformPoint(Vector3 point) => point + position;
        public Vector3 InverseTransformPoint(Vector3 point) => point - position;
        public void SetParent(Transform to, bool worldPositionStays) => (parent = to).children.Add(this);
        public void SetLocalPositionAndRotation(Vector3 place, Quaternion turn) { position = place; rotation = turn; }
    }
    public class Camera : Component
    {
        public static Camera main;
        public bool orthographic;
        public int pixelHeight = 1000;
        public Matrix4x4 projectionMatrix = new Matrix4x4 { m11 = 2 };
    }
    public class Renderer : Component
    {
        public bool enabled = true;
        public Material sharedMaterial;
        public Rendering.ShadowCastingMode shadowCastingMode;
        public Dictionary<string, Vector4> block;
        public void SetPropertyBlock(MaterialPropertyBlock from) =>
            block = new Dictionary<string, Vector4>(from.values);
    }
    public class MeshRenderer : Renderer {}
    public class MeshFilter : Component { public Mesh sharedMesh; }
    public struct LOD
    {
        public float screenRelativeTransitionHeight;
        public Renderer[] renderers;
        public LOD(float height, Renderer[] shown) { screenRelativeTransitionHeight = height; renderers = shown; }
    }
    public class LODGroup : Component
    {
        public LOD[] levels;
        public LOD[] GetLODs() => levels;
        public void SetLODs(LOD[] lods) => levels = lods;
        public void RecalculateBounds() {}
    }
    public class Mesh : Object
    {
        public Bounds bounds;
        public int vertexCount;
        public List<Vector2>[] uvs = new List<Vector2>[8];
        public void GetUVs(int channel, List<Vector2> into) => into.AddRange(uvs[channel] ?? new List<Vector2>());
        public void SetUVs(int channel, List<Vector2> from) => (uvs = uvs.ToArray())[channel] = from;
        public void RecalculateTangents() {}
        public void Clear() {}
    }
    public class Shader : Object
    {
        public static List<string> names = new List<string>();
        public static Shader Find(string name) => new Shader { name = name };
        public static int PropertyToID(string name) { names.Add(name); return names.Count - 1; }
        public static void SetGlobalVector(int id, Vector4 value) {}
    }
    public class MaterialPropertyBlock
    {
        public Dictionary<string, Vector4> values = new Dictionary<string, Vector4>();
        public void SetFloat(int id, float value) => SetVector(id, new Vector4(value, 0, 0, 0));
        public void SetVector(int id, Vector4 value) => values[Shader.names[id]] = value;
    }
    public class Material : Object
    {
        public Dictionary<string, object> values = new Dictionary<string, object>();
        public Shader shader;
        public bool enableInstancing;
        public int renderQueue;
        public Material(Shader shader) { this.shader = shader; }
        public bool HasProperty(string name) => values.ContainsKey(name);
        public void EnableKeyword(string name) => values[name] = true;
        public void DisableKeyword(string name) => values.Remove(name);
        public Texture GetTexture(string name) => (Texture)values[name];
        public Vector2 GetTextureScale(string name) => new Vector2(1, 1);
        public string GetTag(string name, bool searchFallbacks, string otherwise) =>
            HasProperty(name) ? (string)values[name] : otherwise;
        public void SetOverrideTag(string name, string value) => values[name] = value;
        public void SetColor(string name, Color value) => values[name] = value;
        public void SetFloat(string name, float value) => values[name] = value;
        public void SetTexture(string name, Texture value) => values[name] = value;
        public void SetTextureScale(string name, Vector2 value) => values[name + " scale"] = value;
        public void SetTextureOffset(string name, Vector2 value) => values[name + " offset"] = value;
        public void SetVector(string name, Vector4 value) => values[name] = value;
        public void SetShaderPassEnabled(string name, bool enabled) {}
    }
    public class Texture : Object
    {
        public int width, height;
        public FilterMode filterMode;
        public TextureWrapMode wrapMode;
    }
    public class Texture2D : Texture
    {
        public TextureFormat format;
        public Array texels; // Null unless it is readable.
        public Texture2D(int width, int height, TextureFormat format, bool mipChain, bool linear)
        {
            this.width = width;
            this.height = height;
            this.format = format;
        }
        public void SetPixelData<T>(T[] data, int mipLevel) => texels = data;
        public T[] GetPixelData<T>(int mipLevel) where T : struct => (T[])texels;
        public void Apply() {}
    }
}

namespace UnityEngine.Events
{
    public class UnityEvent<T>
    {
        Action<T> listeners;
        public void AddListener(Action<T> listener) => listeners += listener;
        public void Invoke(T argument) => listeners?.Invoke(argument);
    }
}

namespace UnityEngine.Rendering
{
    public enum ShadowCastingMode { Off, On }
    public enum CullMode { Off, Front, Back }
    public enum BlendMode { Zero, One, SrcAlpha = 5, OneMinusSrcAlpha = 10 }
    public enum RenderQueue { Geometry = 2000, AlphaTest = 2450, Transparent = 3000 }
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
