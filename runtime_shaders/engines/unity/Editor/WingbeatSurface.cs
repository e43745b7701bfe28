using System;
using System.IO;
using System.Text;
using UnityEngine;
using UnityEngine.Rendering;

namespace Wingbeat
{
    /// <summary>A material of mesh.glb, in the form that JsonUtility fills. The defaults are glTF's.</summary>
    [Serializable]
    sealed class WingbeatSurface
    {
        [Serializable]
        public sealed class Placement
        {
            public float[] offset = { 0, 0 }, scale = { 1, 1 };
            public float rotation = 0;
        }

        [Serializable] public sealed class MapExtensions { public Placement KHR_texture_transform = new Placement(); }

        [Serializable]
        public sealed class Map
        {
            public int index = -1, texCoord = 0;
            public float scale = 1, strength = 1;
            public MapExtensions extensions = new MapExtensions();
        }

        [Serializable]
        public sealed class Pbr
        {
            public float[] baseColorFactor = { 1, 1, 1, 1 };
            public float metallicFactor = 1, roughnessFactor = 1;
            public Map baseColorTexture = new Map(), metallicRoughnessTexture = new Map();
        }

        [Serializable] public sealed class Strength { public float emissiveStrength = 1; }
        [Serializable] public sealed class Unlit { public bool present = false; }

        [Serializable]
        public sealed class Extensions
        {
            public Strength KHR_materials_emissive_strength = new Strength();
            public Unlit KHR_materials_unlit = new Unlit();
        }

        [Serializable] sealed class Document { public WingbeatSurface[] materials = {}; }

        public Pbr pbrMetallicRoughness = new Pbr();
        public Map normalTexture = new Map(), occlusionTexture = new Map(), emissiveTexture = new Map();
        public float[] emissiveFactor = { 0, 0, 0 };
        public string alphaMode = "OPAQUE";
        public float alphaCutoff = 0.5f;
        public bool doubleSided = false;
        public Extensions extensions = new Extensions();

        public bool Blends => alphaMode == "BLEND";

        public static WingbeatSurface[] Read(string glb)
        {
            using (var file = new BinaryReader(File.OpenRead(glb)))
            {
                int size = BitConverter.ToInt32(file.ReadBytes(20), 12);
                // JsonUtility cannot tell an empty object from none.
                return JsonUtility.FromJson<Document>(Encoding.UTF8.GetString(file.ReadBytes(size))
                    .Replace("\"KHR_materials_unlit\":{}", "\"KHR_materials_unlit\":{\"present\":true}")).materials;
            }
        }

        /// <summary>What decides which pixels are drawn. The pictures are those of glTFast's material.</summary>
        public void SetCoverage(Material to, Material pictures)
        {
            float[] colour = pbrMetallicRoughness.baseColorFactor;
            to.SetColor("_BaseColor", new Color(colour[0], colour[1], colour[2], colour[3]).gamma);
            to.SetFloat("_Cutoff", alphaMode == "MASK" ? alphaCutoff : 0);
            SetMap(to, "_BaseMap", pbrMetallicRoughness.baseColorTexture, pictures, "baseColorTexture");
        }

        /// <summary>All of it, for Wingbeat/Lit.</summary>
        public void SetAll(Material to, Material pictures)
        {
            SetCoverage(to, pictures);
            SetMap(to, "_MetallicRoughnessMap", pbrMetallicRoughness.metallicRoughnessTexture, pictures,
                "metallicRoughnessTexture");
            SetMap(to, "_OcclusionMap", occlusionTexture, pictures, "occlusionTexture");
            SetMap(to, "_EmissionMap", emissiveTexture, pictures, "emissiveTexture");
            to.SetFloat("_BumpPlain", SetMap(to, "_BumpMap", normalTexture, pictures, "normalTexture") ? 1 : 0);
            to.SetFloat("_BumpScale", normalTexture.scale);
            to.SetFloat("_Metallic", pbrMetallicRoughness.metallicFactor);
            to.SetFloat("_Roughness", pbrMetallicRoughness.roughnessFactor);
            to.SetFloat("_OcclusionStrength", occlusionTexture.strength);
            to.SetColor("_EmissionColor", new Color(emissiveFactor[0], emissiveFactor[1], emissiveFactor[2], 1).gamma);
            to.SetFloat("_EmissionStrength", extensions.KHR_materials_emissive_strength.emissiveStrength);
            to.SetFloat("_Unlit", extensions.KHR_materials_unlit.present ? 1 : 0);

            to.SetFloat("_Cull", (int)(doubleSided ? CullMode.Off : CullMode.Back));
            to.SetFloat("_SrcBlend", (int)(Blends ? BlendMode.SrcAlpha : BlendMode.One));
            to.SetFloat("_DstBlend", (int)(Blends ? BlendMode.OneMinusSrcAlpha : BlendMode.Zero));
            to.SetFloat("_ZWrite", Blends ? 0 : 1);
            to.renderQueue = (int)(Blends ? RenderQueue.Transparent :
                alphaMode == "MASK" ? RenderQueue.AlphaTest : RenderQueue.Geometry);
            to.SetOverrideTag("RenderType", Blends ? "Transparent" : "Opaque");
            if (Blends)
                to.EnableKeyword("_SURFACE_TYPE_TRANSPARENT");
            else
                to.DisableKeyword("_SURFACE_TYPE_TRANSPARENT");
        }

        // Gives whether there is a picture.
        static bool SetMap(Material to, string name, Map map, Material pictures, string pictureName)
        {
            Texture picture =
                map.index >= 0 && pictures.HasProperty(pictureName) ? pictures.GetTexture(pictureName) : null;
            to.SetTexture(name, picture);
            if (!picture)
                return false;
            if (map.texCoord > 1)
                Debug.LogWarning($"The {pictureName} of {pictures.name} is on a UV set beyond the second.");

            // KHR_texture_transform, between two turns of V into 1 - V.
            Placement place = map.extensions.KHR_texture_transform;
            float cos = (float)Math.Cos(place.rotation), sin = (float)Math.Sin(place.rotation);
            float[] u = { cos * place.scale[0], -sin * place.scale[1], place.offset[0] + sin * place.scale[1] };
            float[] v = { sin * place.scale[0], cos * place.scale[1], 1 - place.offset[1] - cos * place.scale[1] };
            // glTFast leaves some KTX2 pictures upside down, and negates their tiling to make up for it.
            if (pictures.GetTextureScale(pictureName).y * v[1] < 0)
                v = new[] { -v[0], -v[1], 1 - v[2] };
            to.SetTextureScale(name, new Vector2(u[0], v[1]));
            to.SetTextureOffset(name, new Vector2(u[2], v[2]));
            to.SetVector(name + "Turn", new Vector4(u[1], v[0], map.texCoord, 0));
            return true;
        }
    }
}
