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
        const float LodScreenLines = 1080; // A plant's LODs stray by under a pixel on a screen this tall.

        internal static bool Running;

        readonly WingbeatFolder folder;
        readonly Manifest bake;
        readonly Dictionary<string, Transform> sockets = new Dictionary<string, Transform>();
        WingbeatMaterials materials;
        WingbeatHierarchy prefab;
        Transform socketParent;

        [MenuItem(Menu, true)]
        static bool BakeIsSelected() => AssetDatabase.GetAssetPath(Selection.activeObject).EndsWith("/bake.json");

        [MenuItem(Menu)]
        static void ImportSelected()
        {
            Selection.activeObject = Run(AssetDatabase.GetAssetPath(Selection.activeObject));
        }

        public static GameObject Run(string manifestPath)
        {
            Running = true;
            try
            {
                return new WingbeatImport(manifestPath).MakePrefab();
            }
            finally
            {
                Running = false;
            }
        }

        WingbeatImport(string manifestPath)
        {
            folder = new WingbeatFolder(manifestPath);
            bake = JsonUtility.FromJson<Manifest>(Manifest.Flatten(File.ReadAllText(manifestPath)));
            folder.Require(bake.format == "wingbeat" && (bake.version == 1 || bake.version == 2),
                "it is not a bake of version 1 or 2");
            folder.Require(bake.engine == "unity", "bake it with --engine unity");
            folder.Require(bake.lookup_uv_set < 8, "its lookup is beyond Unity's eight UV sets");
            folder.Require(PlayerSettings.colorSpace == ColorSpace.Linear, "the project's colour space must be Linear");
        }

        GameObject MakePrefab()
        {
            materials = new WingbeatMaterials(folder, bake);
            Bounds reach = ToBounds(bake.clips[0].bounds);
            foreach (Manifest.Clip clip in bake.clips)
                reach.Encapsulate(ToBounds(clip.bounds));
            WingbeatPlayer.Lod[] lods = bake.lods.Prepend(new Manifest.Lod { file = "mesh.glb" })
                .Select(lod => MakeLod(lod, reach)).ToArray();
            Material[] imported =
                folder.MeshesOf("mesh.glb").Select(each => each.GetComponent<Renderer>().sharedMaterial).ToArray();

            using (prefab = new WingbeatHierarchy(folder.PathOf(Path.GetFileName(folder.path) + ".prefab")))
            {
                Renderer[] meshes = bake.meshes.Select((entry, index) =>
                    prefab.Renderer(entry.name, lods[0].meshes[index], materials.ForMesh(index, imported[index])))
                    .ToArray();
                // The shader alone moves a plant, so a forest costs no script.
                if (!bake.HasWind)
                    SetUp(WingbeatHierarchy.Ensure<WingbeatPlayer>(prefab.root), meshes, imported, lods);
                else if (prefab.root.GetComponent<WingbeatPlayer>())
                    Object.DestroyImmediate(prefab.root.GetComponent<WingbeatPlayer>());
                if (bake.HasWind && lods.Length > 1)
                    SetUp(WingbeatHierarchy.Ensure<LODGroup>(prefab.root), meshes, lods, reach);
                else if (HasOurLods(prefab.root.GetComponent<LODGroup>()))
                    Object.DestroyImmediate(prefab.root.GetComponent<LODGroup>());
                return prefab.Save();
            }
        }

        // Rather than an artist's own.
        static bool HasOurLods(LODGroup group)
        {
            return group && group.GetLODs().Any(level => level.renderers.Any(each => each && each.name == "lod-1-0"));
        }

        void SetUp(WingbeatPlayer player, Renderer[] meshes, Material[] imported, WingbeatPlayer.Lod[] lods)
        {
            if (prefab.isNew)
                player.mode = bake.clips[0].loop ? WingbeatPlayer.Mode.Loop : WingbeatPlayer.Mode.Once;
            player.meshes = meshes;
            player.lods = lods.Length > 1 ? lods : new WingbeatPlayer.Lod[0];
            player.resolves =
                lods[0].meshes.Select((mesh, index) => MakeResolve(index, mesh, imported[index])).ToArray();
            player.clips = bake.clips.Select((clip, index) => new WingbeatPlayer.Clip
            {
                name = clip.name,
                duration = clip.duration,
                beat = clip.blur.Length > 0 ? clip.blur[0].period : clip.period,
                bounds = ToBounds(clip.bounds),
                parts = clip.blur.Select((part, number) => MakePart(part, index, $"{index}-{number}")).ToArray(),
                sockets = clip.sockets.Select(MakeSocket).ToArray(),
            }).ToArray();
        }

        void SetUp(LODGroup group, Renderer[] meshes, WingbeatPlayer.Lod[] lods, Bounds reach)
        {
            float size = Math.Max(reach.size.x, Math.Max(reach.size.y, reach.size.z)), height = 1;
            var levels = new LOD[lods.Length];
            for (int level = 0; level < lods.Length; ++level)
            {
                // The share of the screen's height at which the next takes over. Each must be less than the last.
                height = level + 1 < lods.Length
                    ? Math.Min(size / (lods[level + 1].error * LodScreenLines), 0.9f * height) : 0;
                levels[level] = new LOD(height, level == 0 ? meshes : lods[level].meshes.Select((mesh, index) =>
                    prefab.Renderer(mesh.name, mesh, meshes[index].sharedMaterial)).ToArray());
            }
            group.SetLODs(levels);
            group.RecalculateBounds();
        }

        WingbeatPlayer.Lod MakeLod(Manifest.Lod lod, Bounds reach)
        {
            MeshFilter[] sources = folder.MeshesOf(lod.file);
            folder.Require(sources.Length == bake.meshes.Length, $"{lod.file} does not match bake.json");
            string stem = Path.GetFileNameWithoutExtension(lod.file);
            return new WingbeatPlayer.Lod
            {
                error = lod.error,
                meshes = sources.Select((source, index) => Store(Prepared(source, index), reach, $"{stem}-{index}"))
                    .ToArray(),
            };
        }

        Mesh Prepared(MeshFilter source, int index)
        {
            Mesh mesh = Object.Instantiate(source.sharedMesh);
            List<Vector2> lookup = UVsOf(mesh, bake.lookup_uv_set), first = UVsOf(mesh, 0);
            folder.Require(lookup.Count == mesh.vertexCount, "the glTF importer dropped the lookup UV set");
            // glTFast mirrors tangents in Z, though it mirrors positions in X. Unity makes them from the first set.
            mesh.SetUVs(0, UVsOf(mesh, materials.SurfaceOf(index).normalTexture.texCoord));
            mesh.RecalculateTangents();
            mesh.SetUVs(0, first);
            mesh.SetUVs(LookupChannel, lookup);
            return mesh;
        }

        static List<Vector2> UVsOf(Mesh mesh, int channel)
        {
            var uvs = new List<Vector2>();
            mesh.GetUVs(channel, uvs);
            return uvs;
        }

        // Null for a mesh that no clip blurs, and for a blended one, which the Opaque Texture lacks.
        Renderer MakeResolve(int index, Mesh mesh, Material imported)
        {
            bool blurs = bake.clips.Any(clip => clip.blur.Any(part => part.meshes.Contains(index)));
            return blurs && !materials.SurfaceOf(index).Blends
                ? Hidden($"resolve-{index}", mesh, materials.ForResolve(index, imported)) : null;
        }

        WingbeatPlayer.Part MakePart(Manifest.Part part, int clip, string id)
        {
            Func<string, Mesh, Material, Renderer> add = (name, mesh, material) =>
                Hidden(name, Store(Object.Instantiate(mesh), ToBounds(bake.clips[clip].bounds), name), material);
            return new WingbeatPlayer.Part
            {
                cycle = part.period / part.repeats,
                speed = part.speed,
                sweep = part.sweep,
                volumeHandover = part.HasVolume ? part.volume.handover : 0,
                cardsHandover = part.HasCards ? part.cards.handover : 0,
                meshes = part.meshes,
                volume = !part.HasVolume ? null : add($"volume-{id}", Resources.GetBuiltinResource<Mesh>("Cube.fbx"),
                    materials.ForVolume($"volume-{id}", part, clip)),
                cards = !part.HasCards ? null : add($"cards-{id}", folder.MeshesOf(part.cards.mesh)[0].sharedMesh,
                    materials.ForCards($"cards-{id}", part, clip)),
            };
        }

        WingbeatSocket MakeSocket(Manifest.Socket socket)
        {
            if (!socketParent)
                socketParent = prefab.Child(prefab.root.transform, "Sockets");
            if (!sockets.ContainsKey(socket.name))
                sockets[socket.name] = prefab.Child(socketParent, socket.name);
            return new WingbeatSocket
            {
                target = sockets[socket.name],
                track = folder.Exact(socket.texture),
                frames = socket.frames,
                blend = socket.blend,
                step = socket.step,
            };
        }

        // Until the player shows it.
        Renderer Hidden(string name, Mesh mesh, Material material)
        {
            Renderer renderer = prefab.Renderer(name, mesh, material);
            renderer.shadowCastingMode = ShadowCastingMode.Off;
            renderer.enabled = false;
            return renderer;
        }

        Mesh Store(Mesh mesh, Bounds bounds, string name)
        {
            mesh.bounds = bounds;
            return folder.Store(mesh, name);
        }

        static Bounds ToBounds(Manifest.Box box)
        {
            var bounds = new Bounds();
            bounds.SetMinMax(WingbeatMaterials.ToVector(box.min), WingbeatMaterials.ToVector(box.max));
            return bounds;
        }
    }
}
