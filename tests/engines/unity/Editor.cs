// Stands in for UnityEditor and glTFast. Assets are objects in a table, and the working folder is the project.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public class MenuItem : Attribute { public MenuItem(string path, bool validates = false) {} }
    public class AssetPostprocessor {}
    public enum TextureImporterType { Default }
    public enum TextureImporterAlphaSource { FromInput }
    public enum TextureImporterNPOTScale { None }
    public enum TextureImporterCompression { Uncompressed }
    public enum TextureImporterFormat { RGBA32, RGBAHalf }
    public static class Selection { public static Object activeObject; }
    public static class PlayerSettings { public static ColorSpace colorSpace = ColorSpace.Linear; }
    public static class EditorApplication { public static Action delayCall; }
    public static class EditorUtility
    {
        public static void SetDirty(Object value) {}
        public static void CopySerialized(Object from, Object to) => Object.Copy(from, to);
    }
    public static class PrefabUtility
    {
        public static GameObject LoadPrefabContents(string path) => (GameObject)AssetDatabase.assets[path];
        public static void UnloadPrefabContents(GameObject root) {}
        public static GameObject SaveAsPrefabAsset(GameObject root, string path)
        {
            File.WriteAllText(path, "");
            return (GameObject)(AssetDatabase.assets[path] = root);
        }
    }
    public static class AssetDatabase
    {
        public static Dictionary<string, Object> assets = new Dictionary<string, Object>();
        public static Action<string> imported;
        public static string GetAssetPath(Object asset) => assets.FirstOrDefault(each => each.Value == asset).Key ?? "";
        public static bool IsValidFolder(string path) => Directory.Exists(path);
        public static void CreateFolder(string parent, string name) => Directory.CreateDirectory($"{parent}/{name}");
        // Unity would delete what is there, and so break the references to it.
        public static void CreateAsset(Object asset, string path) => assets.Add(path, asset);
        public static T LoadAssetAtPath<T>(string path) where T : Object =>
            (T)(path.EndsWith(".glb") ? Gltf.Load(path) : assets.ContainsKey(path) ? assets[path] : null);
        public static void SaveAssets() {}
    }
    public class AssetImporter : Object
    {
        public string assetPath;
        static readonly Dictionary<string, AssetImporter> All = new Dictionary<string, AssetImporter>();
        public static AssetImporter GetAtPath(string path) => !File.Exists(path) ? null :
            All.ContainsKey(path) ? All[path] : All[path] = new TextureImporter { assetPath = path };
    }
    public class TextureImporterPlatformSettings
    {
        public int maxTextureSize;
        public TextureImporterCompression textureCompression;
        public TextureImporterFormat format;
    }
    public class TextureImporter : AssetImporter
    {
        public bool sRGBTexture, alphaIsTransparency, mipmapEnabled, isReadable;
        public TextureImporterType textureType;
        public TextureImporterAlphaSource alphaSource;
        public TextureImporterNPOTScale npotScale;
        public TextureWrapMode wrapMode, wrapModeU, wrapModeV;
        public FilterMode filterMode;
        TextureImporterPlatformSettings settings = new TextureImporterPlatformSettings();
        public TextureImporterPlatformSettings GetDefaultPlatformTextureSettings() => settings;
        public void SetPlatformTextureSettings(TextureImporterPlatformSettings value) => settings = value;

        // An EXR's texels are those of the ".halves" beside it, upside down. With none, they are all lost.
        public void SaveAndReimport()
        {
            byte[] file = File.ReadAllBytes(assetPath);
            int window = Encoding.ASCII.GetString(file).IndexOf("dataWindow\0box2i\0", StringComparison.Ordinal) + 29;
            Func<int, int> size = axis => assetPath.EndsWith(".exr") ? BitConverter.ToInt32(file, window + 4 * axis) + 1
                : 256 * file[18 + 4 * axis] + file[19 + 4 * axis];
            var texture = new Texture2D(size(0), size(1), (TextureFormat)settings.format, mipmapEnabled, !sRGBTexture);
            if (isReadable)
                texture.texels = new ushort[4 * size(0) * size(1)];
            if (isReadable && File.Exists(assetPath + ".halves"))
            {
                byte[] halves = File.ReadAllBytes(assetPath + ".halves");
                for (int row = 0, stride = 8 * size(0); row < size(1); ++row)
                    Buffer.BlockCopy(halves, row * stride, texture.texels, (size(1) - 1 - row) * stride, stride);
            }
            AssetDatabase.assets[assetPath] =
                Object.Copy(texture, AssetDatabase.LoadAssetAtPath<Texture2D>(assetPath) ?? texture);
            AssetDatabase.imported(assetPath);
        }
    }

    // Each mesh has one vertex, whose UVs are their sets' numbers. Each picture has the name of its property.
    public class Gltf
    {
        public class Node { public string name; }
        public Node[] nodes;

        public static GameObject Load(string path)
        {
            byte[] file = File.ReadAllBytes(path);
            var model = new GameObject("Scene");
            var material = new Material(null);
            foreach (string map in new[] { "baseColor", "metallicRoughness", "normal", "occlusion", "emissive" })
                material.SetTexture(map + "Texture", new Texture { name = map });
            string json = Encoding.UTF8.GetString(file, 20, BitConverter.ToInt32(file, 12));
            foreach (Node node in JsonUtility.FromJson<Gltf>(json).nodes)
            {
                var child = new GameObject(node.name);
                child.transform.SetParent(model.transform, false);
                child.AddComponent<MeshRenderer>().sharedMaterial = material;
                child.AddComponent<MeshFilter>().sharedMesh = new Mesh
                {
                    vertexCount = 1,
                    uvs = Enumerable.Range(0, 8).Select(set => new List<Vector2> { new Vector2(set, 0) }).ToArray(),
                };
            }
            return model;
        }
    }
}
