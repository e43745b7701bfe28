using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;
using UnityEngine.Rendering;
using Manifest = Wingbeat.WingbeatManifest;
using Object = UnityEngine.Object;

namespace Wingbeat
{
    /// <summary>Makes a prefab of a bake. Its assets are named by number, so no name in the bake is a path.</summary>
    public sealed class WingbeatImport
    {
        const string Menu = "Assets/Import Wingbeat Bake";
        const int LookupChannel = 3;

        readonly string folder;
        readonly Manifest bake;
        Texture2D[] clipTables;
        GameObject root;

        [MenuItem(Menu, true)]
        static bool BakeIsSelected() => AssetDatabase.GetAssetPath(Selection.activeObject).EndsWith("/bake.json");

        [MenuItem(Menu)]
        static void ImportSelected()
        {
            Selection.activeObject = Run(AssetDatabase.GetAssetPath(Selection.activeObject));
        }

        public static GameObject Run(string manifestPath) => new WingbeatImport(manifestPath).MakePrefab();

        WingbeatImport(string manifestPath)
        {
            folder = Path.GetDirectoryName(manifestPath).Replace('\\', '/');
            bake = JsonUtility.FromJson<Manifest>(Manifest.Flatten(File.ReadAllText(manifestPath)));
            Require(bake.format == "wingbeat" && (bake.version == 1 || bake.version == 2),
                "it is not a bake of version 1 or 2");
            Require(bake.engine == "unity", "bake it with --engine unity");
            Require(bake.lookup_uv_set < 8, "its lookup is beyond Unity's eight UV sets");
            Require(PlayerSettings.colorSpace == ColorSpace.Linear, "the project's colour space must be Linear");
        }

        void Require(bool condition, string otherwise)
        {
            if (!condition)
                throw new InvalidDataException($"Cannot import {folder}: {otherwise}.");
        }

        GameObject MakePrefab()
        {
            if (!AssetDatabase.IsValidFolder(folder + "/Unity"))
                AssetDatabase.CreateFolder(folder, "Unity");
            clipTables = bake.pages.Select((_, page) => ClipTable(page)).ToArray();
            root = new GameObject("Bake");
            try
            {
                var player = root.AddComponent<WingbeatPlayer>();
                player.clips = bake.clips.Select((clip, index) => new WingbeatPlayer.Clip
                {
                    name = clip.name,
                    duration = clip.duration,
                    bounds = ToBounds(clip.bounds),
                    parts = clip.blur.Select((part, number) => MakePart(part, index, $"{index}-{number}")).ToArray(),
                }).ToArray();
                player.mode = bake.clips[0].loop ? WingbeatPlayer.Mode.Loop : WingbeatPlayer.Mode.Once;

                Bounds reach = player.clips[0].bounds;
                foreach (WingbeatPlayer.Clip clip in player.clips)
                    reach.Encapsulate(clip.bounds);
                MeshFilter[] sources = MeshesOf("mesh.glb");
                Require(sources.Length == bake.meshes.Length, "mesh.glb does not match bake.json");
                player.meshes = sources.Select((source, index) => MakeMesh(source, index, reach)).ToArray();
                player.resolves = sources.Select((source, index) => MakeResolve(source, index, player.meshes[index]))
                    .ToArray();
                // The shader alone moves a plant, so a forest costs no script.
                if (bake.HasWind)
                    Object.DestroyImmediate(player);
                AssetDatabase.SaveAssets();
                return PrefabUtility.SaveAsPrefabAsset(root, $"{folder}/Unity/{Path.GetFileName(folder)}.prefab");
            }
            finally
            {
                Object.DestroyImmediate(root);
            }
        }

        Renderer MakeMesh(MeshFilter source, int index, Bounds reach)
        {
            Mesh mesh = Object.Instantiate(source.sharedMesh);
            var lookup = new List<Vector2>();
            mesh.GetUVs(bake.lookup_uv_set, lookup);
            Require(lookup.Count == mesh.vertexCount, "the glTF importer dropped the lookup UV set");
            mesh.SetUVs(LookupChannel, lookup);
            mesh.RecalculateTangents(); // glTFast mirrors tangents in Z, though it mirrors positions in X.

            Manifest.Mesh entry = bake.meshes[index];
            Material material = bake.IsRibbon(index) ? RibbonMaterial(entry.page) : LitMaterial(source, entry);
            material.SetTexture("_WbAnimation", Data(bake.pages[entry.page].animation, FilterMode.Point));
            material.SetTexture("_WbClips", clipTables[entry.page]);
            Renderer renderer = AddChild($"mesh-{index}", mesh, reach, material);
            renderer.name = entry.name;
            return renderer;
        }

        // Null for a mesh that no clip blurs.
        Renderer MakeResolve(MeshFilter source, int index, Renderer lit)
        {
            if (!bake.clips.Any(clip => clip.blur.Any(part => part.meshes.Contains(index))))
                return null;
            Material material = MaterialAt($"resolve-{index}", "Wingbeat/Resolve",
                fresh => CopySurface(source.GetComponent<Renderer>().sharedMaterial, fresh));
            foreach (string name in new[] { "_WbAnimation", "_WbClips" })
                material.SetTexture(name, lit.sharedMaterial.GetTexture(name));
            Renderer renderer = Object.Instantiate(lit, root.transform);
            renderer.name = $"resolve-{index}";
            renderer.sharedMaterial = material;
            renderer.shadowCastingMode = ShadowCastingMode.Off;
            renderer.enabled = false;
            return renderer;
        }

        Material LitMaterial(MeshFilter source, Manifest.Mesh entry)
        {
            Material material = MaterialAt($"material-{entry.material}-{entry.page}", "Wingbeat/Lit",
                fresh => CopySurface(source.GetComponent<Renderer>().sharedMaterial, fresh));
            material.SetShaderPassEnabled("MotionVectors", true);
            material.DisableKeyword("_WB_WIND");
            material.DisableKeyword("_WB_WIND_COLOURS");
            if (bake.HasWind)
            {
                material.EnableKeyword(bake.encoding == "colours" ? "_WB_WIND_COLOURS" : "_WB_WIND");
                SetVectors(material, bake.wind.parameters,
                    "_WbFoliage0", "_WbFoliage1", "_WbFoliage2", "_WbFoliage3", "_WbFoliage4");
            }
            return material;
        }

        Material RibbonMaterial(int page)
        {
            Material material = MaterialAt($"ribbons-{page}", "Wingbeat/Ribbons", fresh => {});
            Manifest.RibbonTextures files = bake.ribbons.textures;
            material.SetTexture("_WbWave", RibbonPicture(files.wave, TextureWrapMode.Repeat));
            material.SetTexture("_WbPattern", RibbonPicture(files.pattern, TextureWrapMode.Repeat));
            material.SetTexture("_WbFade", RibbonPicture(files.fade, TextureWrapMode.Clamp));
            material.SetTexture("_WbBloom", RibbonPicture(files.bloom, TextureWrapMode.Clamp));
            SetVectors(material, bake.ribbons.parameters, "_WbRibbons0", "_WbRibbons1");
            return material;
        }

        Texture2D RibbonPicture(string file, TextureWrapMode along)
        {
            var importer = AssetImporter.GetAtPath($"{folder}/{file}") as TextureImporter;
            Require(importer, $"{file} is missing");
            importer.textureType = TextureImporterType.Default;
            importer.sRGBTexture = true;
            importer.mipmapEnabled = true;
            importer.wrapModeU = along;
            importer.wrapModeV = TextureWrapMode.Clamp;
            importer.SaveAndReimport();
            return AssetDatabase.LoadAssetAtPath<Texture2D>($"{folder}/{file}");
        }

        static void SetVectors(Material material, float[] numbers, params string[] names)
        {
            for (int i = 0; i < names.Length; ++i)
                material.SetVector(names[i], ToVector(numbers.Skip(4 * i).ToArray(), numbers[4 * i + 3]));
        }

        // From glTFast's material.
        static void CopySurface(Material from, Material to)
        {
            if (!from.HasProperty("baseColorFactor"))
                return;
            to.SetColor("_BaseColor", from.GetColor("baseColorFactor"));
            to.SetTexture("_BaseMap", from.GetTexture("baseColorTexture"));
            to.SetTexture("_BumpMap", from.GetTexture("normalTexture"));
            to.SetFloat("_Metallic", from.GetFloat("metallicFactor"));
            to.SetFloat("_Roughness", from.GetFloat("roughnessFactor"));
            if (from.IsKeywordEnabled("_ALPHATEST_ON"))
                to.SetFloat("_Cutoff", from.GetFloat("alphaCutoff"));
        }

        WingbeatPlayer.Part MakePart(Manifest.Part part, int clip, string id)
        {
            return new WingbeatPlayer.Part
            {
                cycle = part.period / part.repeats,
                speed = part.speed,
                sweep = part.sweep,
                volumeHandover = part.HasVolume ? part.volume.handover : 0,
                cardsHandover = part.HasCards ? part.cards.handover : 0,
                meshes = part.meshes,
                volume = part.HasVolume ? MakeVolume(part, clip, $"volume-{id}") : null,
                cards = part.HasCards ? MakeCards(part, clip, $"cards-{id}") : null,
            };
        }

        Renderer MakeVolume(Manifest.Part part, int clip, string name)
        {
            Material volume = BlurMaterial(name, "Wingbeat/Volume", part, clip, part.volume.texture);
            volume.SetVector("_WbBoxMin", ToVector(part.volume.box.min));
            volume.SetVector("_WbBoxMax", ToVector(part.volume.box.max));
            volume.SetVector("_WbVoxels", ToVector(part.volume.voxels, part.volume.steps));
            volume.SetVector("_WbDivide", ToVector(part.volume.divide, part.volume.divide[3]));
            Mesh cube = Resources.GetBuiltinResource<Mesh>("Cube.fbx");
            return AddBlur(name, cube, ToBounds(bake.clips[clip].bounds), volume);
        }

        Renderer MakeCards(Manifest.Part part, int clip, string name)
        {
            Material cards = BlurMaterial(name, "Wingbeat/Cards", part, clip, part.cards.texture);
            // The first release left out `columns`.
            float columns = part.cards.columns != 0 ? part.cards.columns : part.cards.texture.width / 10;
            cards.SetVector("_WbCards", ToVector(part.cards.direction_scale, columns));
            return AddBlur(name, MeshesOf(part.cards.mesh)[0].sharedMesh, ToBounds(bake.clips[clip].bounds), cards);
        }

        Material BlurMaterial(string name, string shader, Manifest.Part part, int clip, Manifest.Texture atlas)
        {
            Material material = MaterialAt(name, shader, fresh =>
            {
                fresh.SetVector("_WbPlay", new Vector4(clip, 0, 1, 0));
                fresh.SetVector("_WbTier", new Vector4(0, 0, 1, part.period));
            });
            material.SetTexture("_WbClips", clipTables[0]);
            material.SetTexture("_WbAnchor", Data(part.anchor, FilterMode.Point));
            material.SetTexture("_WbAtlas", Data(atlas, FilterMode.Bilinear));
            material.SetVector("_WbPart", new Vector4(part.period, part.repeats, part.anchor.width, 0));
            return material;
        }

        // An earlier import's material is kept, with whatever an artist has done to it.
        Material MaterialAt(string name, string shader, Action<Material> setUp)
        {
            string path = $"{folder}/Unity/{name}.mat";
            var material = AssetDatabase.LoadAssetAtPath<Material>(path);
            if (!material)
            {
                material = new Material(Shader.Find(shader)) { enableInstancing = true };
                setUp(material);
                AssetDatabase.CreateAsset(material, path);
            }
            EditorUtility.SetDirty(material);
            return material;
        }

        Renderer AddBlur(string name, Mesh mesh, Bounds bounds, Material material)
        {
            Renderer renderer = AddChild(name, Object.Instantiate(mesh), bounds, material);
            renderer.shadowCastingMode = ShadowCastingMode.Off;
            renderer.enabled = false;
            return renderer;
        }

        Renderer AddChild(string name, Mesh mesh, Bounds bounds, Material material)
        {
            mesh.bounds = bounds;
            AssetDatabase.CreateAsset(mesh, $"{folder}/Unity/{name}.asset");
            var child = new GameObject(name);
            child.transform.SetParent(root.transform, false);
            child.AddComponent<MeshFilter>().sharedMesh = mesh;
            var renderer = child.AddComponent<MeshRenderer>();
            renderer.sharedMaterial = material;
            return renderer;
        }

        MeshFilter[] MeshesOf(string file)
        {
            var model = AssetDatabase.LoadAssetAtPath<GameObject>($"{folder}/{file}");
            Require(model, $"{file} is not imported; install com.unity.cloud.gltfast");
            return model.GetComponentsInChildren<MeshFilter>(true);
        }

        // A row of six float4s for each clip. A material cannot save an array.
        Texture2D ClipTable(int page)
        {
            var table = new Texture2D(6, bake.clips.Length, TextureFormat.RGBAFloat, false, true);
            table.filterMode = FilterMode.Point;
            table.SetPixelData(bake.clips.SelectMany(clip => clip.storage[page].parameters).ToArray(), 0);
            table.Apply();
            AssetDatabase.CreateAsset(table, $"{folder}/Unity/clips-{page}.asset");
            return table;
        }

        // Data must reach the GPU bit for bit, even where its alpha is 0.
        Texture2D Data(Manifest.Texture data, FilterMode filter)
        {
            string path = $"{folder}/{data.file}";
            bool bytes = data.file.EndsWith(".png");
            var importer = AssetImporter.GetAtPath(path) as TextureImporter;
            Require(importer, $"{data.file} is missing");
            importer.textureType = TextureImporterType.Default;
            importer.sRGBTexture = false;
            importer.alphaSource = TextureImporterAlphaSource.FromInput;
            importer.alphaIsTransparency = false;
            importer.mipmapEnabled = false;
            importer.npotScale = TextureImporterNPOTScale.None;
            importer.wrapMode = TextureWrapMode.Clamp;
            importer.filterMode = filter;
            TextureImporterPlatformSettings settings = importer.GetDefaultPlatformTextureSettings();
            settings.maxTextureSize = 16384;
            settings.textureCompression = TextureImporterCompression.Uncompressed;
            settings.format = bytes ? TextureImporterFormat.RGBA32 : TextureImporterFormat.RGBAHalf;
            importer.SetPlatformTextureSettings(settings);
            importer.SaveAndReimport();

            var texture = AssetDatabase.LoadAssetAtPath<Texture2D>(path);
            TextureFormat format = bytes ? TextureFormat.RGBA32 : TextureFormat.RGBAHalf;
            Require(texture.format == format && texture.width == data.width && texture.height == data.height,
                $"{data.file} was compressed or resized; remove its platform override");
            return texture;
        }

        static Vector4 ToVector(float[] xyz, float w = 0) => new Vector4(xyz[0], xyz[1], xyz[2], w);

        static Bounds ToBounds(Manifest.Box box)
        {
            var bounds = new Bounds();
            bounds.SetMinMax(ToVector(box.min), ToVector(box.max));
            return bounds;
        }
    }
}
