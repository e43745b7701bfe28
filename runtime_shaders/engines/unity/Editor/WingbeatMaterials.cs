using System;
using System.Linq;
using UnityEditor;
using UnityEngine;
using Manifest = Wingbeat.WingbeatManifest;

namespace Wingbeat
{
    /// <summary>Makes a bake's materials, or brings those of an earlier import up to date.</summary>
    sealed class WingbeatMaterials
    {
        const string SourceTag = "WingbeatSource";

        readonly WingbeatFolder folder;
        readonly Manifest bake;
        readonly WingbeatSurface[] surfaces;
        readonly Texture2D[] clipTables;

        public WingbeatMaterials(WingbeatFolder home, Manifest manifest)
        {
            folder = home;
            bake = manifest;
            surfaces = WingbeatSurface.Read($"{folder.path}/mesh.glb");
            // A row of six float4s for each clip. A material cannot save an array.
            clipTables = bake.pages.Select((_, page) => folder.Table($"clips-{page}", 6, bake.clips.Length,
                TextureFormat.RGBAFloat, bake.clips.SelectMany(clip => clip.storage[page].parameters).ToArray()))
                .ToArray();
        }

        public WingbeatSurface SurfaceOf(int mesh) => surfaces[bake.meshes[mesh].material];

        /// <summary>`imported` is the glTF importer's material for the mesh.</summary>
        public Material ForMesh(int mesh, Material imported)
        {
            Manifest.Mesh entry = bake.meshes[mesh];
            if (bake.IsRibbon(mesh))
                return Animated(ForRibbons(entry.page), mesh);
            Material material = MaterialAt($"material-{entry.material}-{entry.page}", "Wingbeat/Lit",
                fresh => SurfaceOf(mesh).SetAll(fresh, imported), SourceOf(mesh, imported));
            material.SetShaderPassEnabled("MotionVectors", true);
            material.DisableKeyword("_WB_WIND");
            material.DisableKeyword("_WB_WIND_COLOURS");
            if (bake.HasWind)
            {
                material.EnableKeyword(bake.encoding == "colours" ? "_WB_WIND_COLOURS" : "_WB_WIND");
                SetVectors(material, bake.wind.parameters,
                    "_WbFoliage0", "_WbFoliage1", "_WbFoliage2", "_WbFoliage3", "_WbFoliage4");
            }
            return Animated(material, mesh);
        }

        public Material ForResolve(int mesh, Material imported)
        {
            return Animated(MaterialAt($"resolve-{mesh}", "Wingbeat/Resolve",
                fresh => SurfaceOf(mesh).SetCoverage(fresh, imported), SourceOf(mesh, imported)), mesh);
        }

        public Material ForVolume(string name, Manifest.Part part, int clip)
        {
            Material volume = ForBlur(name, "Wingbeat/Volume", part, clip, part.volume.texture);
            volume.SetVector("_WbBoxMin", ToVector(part.volume.box.min));
            volume.SetVector("_WbBoxMax", ToVector(part.volume.box.max));
            volume.SetVector("_WbVoxels", ToVector(part.volume.voxels, part.volume.steps));
            volume.SetVector("_WbDivide", ToVector(part.volume.divide, part.volume.divide[3]));
            return volume;
        }

        public Material ForCards(string name, Manifest.Part part, int clip)
        {
            Material cards = ForBlur(name, "Wingbeat/Cards", part, clip, part.cards.texture);
            // The first release left out `columns`.
            float columns = part.cards.columns != 0 ? part.cards.columns : part.cards.texture.width / 10;
            cards.SetVector("_WbCards", ToVector(part.cards.direction_scale, columns));
            return cards;
        }

        public static Vector4 ToVector(float[] xyz, float w = 0) => new Vector4(xyz[0], xyz[1], xyz[2], w);

        Material Animated(Material material, int mesh)
        {
            int page = bake.meshes[mesh].page;
            material.SetTexture("_WbAnimation", folder.Data(bake.pages[page].animation, FilterMode.Point));
            material.SetTexture("_WbClips", clipTables[page]);
            return material;
        }

        Material ForRibbons(int page)
        {
            Material material = MaterialAt($"ribbons-{page}", "Wingbeat/Ribbons", fresh => {});
            Manifest.RibbonTextures files = bake.ribbons.textures;
            material.SetTexture("_WbWave", folder.Picture(files.wave, TextureWrapMode.Repeat));
            material.SetTexture("_WbPattern", folder.Picture(files.pattern, TextureWrapMode.Repeat));
            material.SetTexture("_WbFade", folder.Picture(files.fade, TextureWrapMode.Clamp));
            material.SetTexture("_WbBloom", folder.Picture(files.bloom, TextureWrapMode.Clamp));
            SetVectors(material, bake.ribbons.parameters, "_WbRibbons0", "_WbRibbons1");
            return material;
        }

        Material ForBlur(string name, string shader, Manifest.Part part, int clip, Manifest.Texture atlas)
        {
            Material material = MaterialAt(name, shader, fresh =>
            {
                fresh.SetVector("_WbPlay", new Vector4(clip, 0, 1, 0));
                fresh.SetVector("_WbTier", new Vector4(0, 0, 1, part.period));
            });
            material.SetTexture("_WbClips", clipTables[0]);
            material.SetTexture("_WbAnchor", folder.Data(part.anchor, FilterMode.Point));
            material.SetTexture("_WbAtlas", folder.Data(atlas, FilterMode.Bilinear));
            material.SetVector("_WbPart", new Vector4(part.period, part.repeats, part.anchor.width, 0));
            return material;
        }

        static void SetVectors(Material material, float[] numbers, params string[] names)
        {
            for (int i = 0; i < names.Length; ++i)
                material.SetVector(names[i], ToVector(numbers.Skip(4 * i).ToArray(), numbers[4 * i + 3]));
        }

        string SourceOf(int mesh, Material imported)
        {
            return Hash128.Compute(imported.name + JsonUtility.ToJson(SurfaceOf(mesh))).ToString();
        }

        // An earlier import's material is kept, with whatever an artist has done to it, until its source changes.
        Material MaterialAt(string name, string shader, Action<Material> setUp, string source = "")
        {
            string path = folder.PathOf(name + ".mat");
            var material = AssetDatabase.LoadAssetAtPath<Material>(path);
            if (!material)
            {
                material = new Material(Shader.Find(shader)) { enableInstancing = true };
                setUp(material);
                AssetDatabase.CreateAsset(material, path);
            }
            else if (material.GetTag(SourceTag, false, source) != source)
                setUp(material);
            material.SetOverrideTag(SourceTag, source);
            EditorUtility.SetDirty(material);
            return material;
        }
    }
}
