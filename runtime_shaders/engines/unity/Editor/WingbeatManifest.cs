using System;
using System.Text.RegularExpressions;

namespace Wingbeat
{
    /// <summary>What the import reads of bake.json, in the form that JsonUtility fills.</summary>
    [Serializable]
    public sealed class WingbeatManifest
    {
        [Serializable] public sealed class Box { public float[] min, max; }
        [Serializable] public sealed class Texture { public string file; public int width, height; }
        [Serializable] public sealed class Mesh { public string name; public int material, page; }
        [Serializable] public sealed class Page { public Texture animation; }
        [Serializable] public sealed class Storage { public float[] parameters; }
        [Serializable] public sealed class Wind { public float[] parameters; }
        [Serializable] public sealed class Lod { public string file; public float error; }
        [Serializable] public sealed class RibbonTextures { public string wave, pattern, fade, bloom; }

        [Serializable]
        public sealed class Ribbons
        {
            public int[] meshes;
            public RibbonTextures textures;
            public float[] parameters;
        }

        [Serializable]
        public sealed class Volume
        {
            public Box box;
            public float[] voxels, divide;
            public float steps, handover;
            public Texture texture;
        }

        [Serializable]
        public sealed class Cards
        {
            public string mesh;
            public float[] direction_scale;
            public float columns, handover;
            public Texture texture;
        }

        [Serializable]
        public sealed class Part
        {
            public float period, repeats, speed, sweep;
            public int[] meshes;
            public Texture anchor;
            public Volume volume;
            public Cards cards;

            // JsonUtility makes an empty object of a null.
            public bool HasVolume => volume?.texture?.width > 0;
            public bool HasCards => cards?.texture?.width > 0;
        }

        [Serializable]
        public sealed class Socket
        {
            public string name, blend;
            public int frames;
            public float step;
            public Texture texture;
        }

        [Serializable]
        public sealed class Clip
        {
            public string name;
            public float duration, period;
            public bool loop;
            public Box bounds;
            public Storage[] storage;
            public Socket[] sockets;
            public Part[] blur;
        }

        public string format, engine, encoding;
        public int version, lookup_uv_set;
        public Mesh[] meshes;
        public Page[] pages;
        public Clip[] clips;
        public Lod[] lods;
        public Wind wind;
        public Ribbons ribbons;

        // JsonUtility makes an empty object of a null.
        public bool HasWind => wind?.parameters?.Length > 0;
        public bool IsRibbon(int mesh) => ribbons?.meshes != null && Array.IndexOf(ribbons.meshes, mesh) >= 0;

        /// <summary>JsonUtility reads no array of arrays, so each list of float4s becomes one of floats.</summary>
        public static string Flatten(string json)
        {
            return Regex.Replace(json, @"""parameters""\s*:\s*\[([-+.\deE,\s\[\]]*)\]",
                match => "\"parameters\":[" + match.Groups[1].Value.Replace("[", "").Replace("]", "") + "]");
        }
    }
}
