using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;
using Manifest = Wingbeat.WingbeatManifest;

namespace Wingbeat
{
    /// <summary>A bake's files as assets, and the assets that the import adds beside them.</summary>
    sealed class WingbeatFolder
    {
        public readonly string path;
        readonly Dictionary<string, Texture2D> data = new Dictionary<string, Texture2D>();

        public WingbeatFolder(string manifestPath) => path = Path.GetDirectoryName(manifestPath).Replace('\\', '/');

        public void Require(bool condition, string otherwise)
        {
            if (!condition)
                throw new InvalidDataException($"Cannot import {path}: {otherwise}.");
        }

        public string PathOf(string file)
        {
            if (!AssetDatabase.IsValidFolder(path + "/Unity"))
                AssetDatabase.CreateFolder(path, "Unity");
            return $"{path}/Unity/{file}";
        }

        /// <summary>Creating an asset deletes any that is there, so an earlier import's is overwritten.</summary>
        public T Store<T>(T fresh, string name) where T : Object
        {
            string file = PathOf(name + ".asset");
            fresh.name = name;
            T kept = AssetDatabase.LoadAssetAtPath<T>(file);
            if (!kept)
            {
                AssetDatabase.CreateAsset(fresh, file);
                return fresh;
            }
            (kept as Mesh)?.Clear(); // Or the GPU keeps its old vertices.
            EditorUtility.CopySerialized(fresh, kept);
            (kept as Texture2D)?.Apply();
            EditorUtility.SetDirty(kept);
            Object.DestroyImmediate(fresh);
            return kept;
        }

        public MeshFilter[] MeshesOf(string file)
        {
            var model = AssetDatabase.LoadAssetAtPath<GameObject>($"{path}/{file}");
            Require(model, $"{file} is not imported; install com.unity.cloud.gltfast");
            return model.GetComponentsInChildren<MeshFilter>(true);
        }

        public Texture2D Table<T>(string name, int width, int height, TextureFormat format, T[] values,
            FilterMode filter = FilterMode.Point)
        {
            var table = new Texture2D(width, height, format, false, true);
            table.filterMode = filter;
            table.wrapMode = TextureWrapMode.Clamp;
            table.SetPixelData(values, 0);
            table.Apply();
            return Store(table, name);
        }

        /// <summary>A readable texture of an EXR's own bits, which Unity's importer has no part in.</summary>
        public Texture2D Exact(Manifest.Texture exr, FilterMode filter = FilterMode.Point)
        {
            return Table(Path.GetFileNameWithoutExtension(exr.file), exr.width, exr.height, TextureFormat.RGBAHalf,
                WingbeatExr.Read($"{path}/{exr.file}", exr.width, exr.height), filter);
        }

        public Texture2D Picture(string file, TextureWrapMode along)
        {
            TextureImporter importer = ImporterOf(file);
            importer.sRGBTexture = true;
            importer.mipmapEnabled = true;
            importer.wrapModeU = along;
            importer.wrapModeV = TextureWrapMode.Clamp;
            return Reimport(importer);
        }

        /// <summary>Data must reach the GPU bit for bit, even where its alpha is 0.</summary>
        public Texture2D Data(Manifest.Texture entry, FilterMode filter)
        {
            if (!data.ContainsKey(entry.file))
                data[entry.file] = ImportData(entry, filter);
            return data[entry.file];
        }

        Texture2D ImportData(Manifest.Texture entry, FilterMode filter)
        {
            bool bytes = entry.file.EndsWith(".png");
            TextureImporter importer = ImporterOf(entry.file);
            importer.sRGBTexture = false;
            importer.alphaSource = TextureImporterAlphaSource.FromInput;
            importer.alphaIsTransparency = false;
            importer.mipmapEnabled = false;
            importer.npotScale = TextureImporterNPOTScale.None;
            importer.wrapMode = TextureWrapMode.Clamp;
            importer.filterMode = filter;
            importer.isReadable = !bytes;
            TextureImporterPlatformSettings settings = importer.GetDefaultPlatformTextureSettings();
            settings.maxTextureSize = 16384;
            settings.textureCompression = TextureImporterCompression.Uncompressed;
            settings.format = bytes ? TextureImporterFormat.RGBA32 : TextureImporterFormat.RGBAHalf;
            importer.SetPlatformTextureSettings(settings);

            Texture2D texture = Reimport(importer);
            TextureFormat format = bytes ? TextureFormat.RGBA32 : TextureFormat.RGBAHalf;
            Require(texture.format == format && texture.width == entry.width && texture.height == entry.height,
                $"{entry.file} was compressed or resized; remove its platform override");
            if (bytes)
                return texture;

            // Unity does not promise to leave an EXR's values alone, and one bit is a step of the animation.
            bool exact = texture.GetPixelData<ushort>(0).ToArray()
                .SequenceEqual(WingbeatExr.Read(importer.assetPath, entry.width, entry.height));
            importer = ImporterOf(entry.file);
            importer.isReadable = false;
            texture = Reimport(importer);
            if (exact)
                return texture;
            Debug.LogWarning($"Unity changed the values of {path}/{entry.file}, so the materials use an exact copy.");
            return Exact(entry, filter);
        }

        TextureImporter ImporterOf(string file)
        {
            var importer = AssetImporter.GetAtPath($"{path}/{file}") as TextureImporter;
            Require(importer, $"{file} is missing");
            importer.textureType = TextureImporterType.Default;
            return importer;
        }

        static Texture2D Reimport(TextureImporter importer)
        {
            importer.SaveAndReimport();
            return AssetDatabase.LoadAssetAtPath<Texture2D>(importer.assetPath);
        }
    }
}
