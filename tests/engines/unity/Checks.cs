// Imports and plays bakes on the stand-ins. unity_test.py lays out the project, and names the check to run.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using UnityEditor;
using UnityEngine;
using UnityEngine.Rendering.Universal;
using Wingbeat;

static class Checks
{
    const string Bird = "Assets/Bird/";
    const BindingFlags Any = BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;

    static void Main(string[] words)
    {
        MethodInfo hook = typeof(WingbeatImport).Assembly.GetType("Wingbeat.WingbeatAutoImport")
            .GetMethod("OnPostprocessAllAssets", Any);
        AssetDatabase.imported = path => hook.Invoke(null, new object[] { new[] { path }, null, null, null });
        typeof(Checks).GetMethod(words[0], Any).Invoke(null, null);
    }

    static void Check(bool holds, string what)
    {
        if (!holds)
            throw new Exception($"Untrue: {what}.\n{string.Join("\n", Debug.log)}");
    }

    static void Near(double got, double wanted, string what, double within = 1e-4) =>
        Check(Math.Abs(got - wanted) <= within, $"{what} is {wanted}, but it is {got}");

    static float[] Numbers(string line) =>
        Array.ConvertAll(line.Split(), word => float.Parse(word, CultureInfo.InvariantCulture));

    // As when files arrive in the project.
    static GameObject Drop(params string[] files)
    {
        foreach (string file in files)
            AssetDatabase.imported(Bird + file);
        Action waiting = EditorApplication.delayCall;
        EditorApplication.delayCall = null;
        Check(waiting.GetInvocationList().Length == 1, "one import waits");
        waiting();
        Check(EditorApplication.delayCall == null, "an import starts no other");
        return AssetDatabase.LoadAssetAtPath<GameObject>(Bird + "Unity/Bird.prefab");
    }

    static WingbeatPlayer Start(float range = 3)
    {
        var player = Drop("bake.json").GetComponent<WingbeatPlayer>();
        Camera.main = new GameObject("Camera").AddComponent<Camera>();
        Camera.main.transform.position = new Vector3(0, range, 0);
        Send(player, "Awake");
        return player;
    }

    static void Send(WingbeatPlayer player, string message) =>
        typeof(WingbeatPlayer).GetMethod(message, Any).Invoke(player, null);

    static void Step(WingbeatPlayer player, float seconds)
    {
        Time.deltaTime = seconds;
        Send(player, "LateUpdate");
    }

    static Renderer[] Shown(WingbeatPlayer player, string shader) => player.gameObject
        .GetComponentsInChildren<Renderer>(true)
        .Where(each => each.enabled && each.sharedMaterial.shader.name == "Wingbeat/" + shader).ToArray();

    // The inputs of tier_cases.txt, one case a line.
    static void Tiers()
    {
        for (string line; (line = Console.ReadLine()) != null;)
        {
            float[] n = Numbers(line);
            float open = WingbeatTiers.MovingShutter(n[0], n[1]);
            var tiers = WingbeatTiers.Choose(open, WingbeatTiers.PixelsPerMetre(n[2], n[3]), n[4], n[5], n[6]);
            float lead = tiers.copies > 0 ? tiers.Lead(0, open, n[7]) : 0;
            Console.WriteLine(FormattableString.Invariant($"{tiers.copies} {tiers.blur} {lead}"));
        }
    }

    static void Flatten() => Console.Write(WingbeatManifest.Flatten(File.ReadAllText(Bird + "bake.json")));

    static void ExactData()
    {
        Material material = Drop("bake.json").GetComponent<WingbeatPlayer>().meshes[0].sharedMaterial;
        var imported = (Texture2D)material.GetTexture("_WbAnimation");
        Check(AssetDatabase.GetAssetPath(imported) == Bird + "animation-0.exr", "an exact import is used");
        Check(imported.texels == null && Debug.log.Count == 0, "it is no longer readable, and nothing is said");
        File.Delete(Bird + "animation-0.exr.halves");
        Drop("animation-0.exr");
        Check(AssetDatabase.GetAssetPath(material.GetTexture("_WbAnimation")) == Bird + "Unity/animation-0.asset" &&
            Debug.log.Single().Contains("animation-0.exr"), "an inexact one is replaced, with a warning");
    }

    static void Materials()
    {
        var player = Drop("bake.json", "mesh.glb").GetComponent<WingbeatPlayer>();
        Dictionary<string, object> body = player.meshes[0].sharedMaterial.values;
        string[] maps = { "Base", "MetallicRoughness", "Bump", "Occlusion", "Emission" };
        Check(string.Join(" ", maps.Select(map => ((Texture)body[$"_{map}Map"]).name)) ==
            "baseColor metallicRoughness normal occlusion emissive", "each map has its picture");
        string factors = "Metallic Roughness BumpScale BumpPlain OcclusionStrength EmissionStrength Unlit Cull ZWrite";
        Check(string.Join(" ", factors.Split().Select(name => Math.Round(100 * (float)body["_" + name]))) ==
            "90 40 50 100 70 300 0 200 0", "the factors are the model's");
        Near(((Color)body["_EmissionColor"]).g, new Color(0, 0.5f, 0, 1).gamma.g, "the emission");
        Check(body.ContainsKey("_SURFACE_TYPE_TRANSPARENT") && player.meshes[0].sharedMaterial.renderQueue == 3000,
            "the body blends");

        float[] uvs = Numbers(File.ReadAllText(Bird + "uvs.txt").Trim());
        Vector2 scale = (Vector2)body["_EmissionMap scale"], offset = (Vector2)body["_EmissionMap offset"];
        var turn = (Vector4)body["_EmissionMapTurn"];
        Near(scale.x * uvs[0] + turn.x * (1 - uvs[1]) + offset.x, uvs[2], "a transformed U");
        Near(scale.y * (1 - uvs[1]) + turn.y * uvs[0] + offset.y, 1 - uvs[3], "a transformed V");
        Near(turn.z, 1, "its UV set");

        Dictionary<string, object> wing = player.meshes[1].sharedMaterial.values;
        Check(wing["_BumpMap"] == null && (float)wing["_BumpPlain"] == 0 && (float)wing["_Cull"] == 0 &&
            (float)wing["_Unlit"] == 1 && (float)wing["_ZWrite"] == 1, "a wing is plain, two-sided, unlit and opaque");
        Mesh mesh = player.meshes[0].GetComponent<MeshFilter>().sharedMesh;
        Check(mesh.uvs[0][0].x == 0 && mesh.uvs[3][0].x == 2, "the first UVs stay, and the lookup is in UV3");
    }

    static void ImportAgain()
    {
        GameObject root = Drop("bake.json");
        var player = root.GetComponent<WingbeatPlayer>();
        new GameObject("Saddle").transform.SetParent(root.transform, false);
        player.speed = 7;
        Material body = player.meshes[0].sharedMaterial;
        body.SetFloat("_Metallic", 0.1f);
        var assets = AssetDatabase.assets.ToArray();
        Transform[] children = root.GetComponentsInChildren<Transform>(true);
        Check(player.meshes.Distinct().Count() == 3, "meshes that share a name are apart");

        Drop("bake.json");
        Check(assets.SequenceEqual(AssetDatabase.assets), "the assets are the same objects");
        Check(children.SequenceEqual(root.GetComponentsInChildren<Transform>(true)), "the children are too");
        Check(player.speed == 7 && (float)body.values["_Metallic"] == 0.1f, "edits are kept");

        foreach (string file in new[] { "bake.json", "mesh.glb" })
            File.Copy("Changed/" + file, Bird + file, true);
        Drop("mesh.glb");
        Near((float)body.values["_Roughness"], 0.75, "the model's new roughness");
        string[] names = root.GetComponentsInChildren<Transform>(true).Select(each => each.name).ToArray();
        Check(names.Contains("Saddle") && !names.Any(name => name.StartsWith("volume")), "only the lost blur is gone");
    }

    static void Refusal()
    {
        Check(Drop("bake.json") == null && Debug.log.Single().Contains("--engine unity"), "it says how to bake");
        File.WriteAllText(Bird + "bake.json", "Another tool's.");
        Check(Drop("bake.json") == null && Debug.log.Count == 1, "a file that is no bake is left alone");
    }

    static void Plant()
    {
        GameObject root = Drop("bake.json");
        LOD[] levels = root.GetComponent<LODGroup>().levels;
        Check(!root.GetComponent<WingbeatPlayer>(), "a plant has no script");
        float[] heights = levels.Select(level => level.screenRelativeTransitionHeight).ToArray();
        Check(heights.Length == 3 && 1 > heights[0] && heights[0] > heights[1] && heights[2] == 0, "heights fall");
        Check(levels[2].renderers[0].GetComponent<MeshFilter>().sharedMesh.name == "lod-2-0" &&
            levels[2].renderers[0].sharedMaterial.HasProperty("_WB_WIND"), "a LOD takes the wind");
        File.WriteAllText(Bird + "bake.json",
            File.ReadAllText(Bird + "bake.json").Replace("\"lods\": [", "\"lods\": [], \"old\": ["));
        Drop("bake.json");
        Check(!root.GetComponent<LODGroup>() && root.transform.childCount == levels[0].renderers.Length, "LODs can go");
        root.AddComponent<LODGroup>().SetLODs(new[] { levels[0] });
        Check(Drop("bake.json").GetComponent<LODGroup>(), "an artist's own group stays");
    }

    static void Ribbons()
    {
        WingbeatPlayer player = Start();
        player.transform.position = new Vector3(2, 0, 0);
        Step(player, 0.25f);
        Near(Shown(player, "Ribbons")[0].block["_WbVelocity"].x, 8 * (1 - Math.Exp(-1)), "the smoothed velocity");
    }

    static void BeatRate()
    {
        WingbeatPlayer player = Start();
        UniversalRenderPipeline.asset = new UniversalRenderPipelineAsset { supportsCameraOpaqueTexture = true };
        Step(player, 0.1f);
        Check(Shown(player, "Lit").Length == 15 && Shown(player, "Resolve").Length == 14, "slow wings smear");
        Vector4[] plays = Shown(player, "Lit").Select(each => each.block["_WbPlay"]).ToArray();
        Near(plays.Max(play => play.y) - plays.Min(play => play.y), player.shutter * 6 / 7, "the smear's span");
        player.beatRate = 100;
        Step(player, 0.001f);
        Check(Shown(player, "Lit").Length == 1 && Shown(player, "Volume").Length == 1, "fast wings are a volume");
        Near(player.meshes[0].block["_WbPlay"].z, 100.0 / 5, "the speed, at five beats a second of the clip", 0.01);
        player.Play("glide");
        Step(player, 0);
        Near(player.meshes[0].block["_WbPlay"].z, 100 * 2, "the speed of a clip of two seconds with no blur");
    }

    static void ClipEnds()
    {
        WingbeatPlayer player = Start();
        var ends = new List<string>();
        player.clipEnded.AddListener(ends.Add);
        foreach (WingbeatPlayer.Mode mode in Enum.GetValues(typeof(WingbeatPlayer.Mode)))
            foreach (float speed in new[] { 1, -1 })
            {
                ends.Clear();
                player.speed = speed;
                player.Play("glide", mode);
                for (int frame = 1; frame <= 20; ++frame)
                {
                    Step(player, 0.25f);
                    Check(ends.Count(name => name == "glide") ==
                        Math.Min(frame / 8, mode == WingbeatPlayer.Mode.Once ? 1 : 2), $"{mode} at {speed}, {frame}");
                }
            }
    }

    static void CrossFade()
    {
        WingbeatPlayer player = Start();
        player.beatRate = 100;
        player.CrossFade("glide", 0.004f);
        Step(player, 0.001f);
        Dictionary<string, Vector4> body = player.meshes[0].block;
        Check(body["_WbPlay"].x == 1 && body["_WbFrom"].x == 0 && body["_WbCrossfade"].y == 1, "both clips play");
        Near(body["_WbFrom"].y, 0.02, "the former's phase");
        Near(body["_WbCrossfade"].x, 0.75, "its weight");
        Near(Shown(player, "Volume").Single().block["_WbTier"].z, 0.75, "its blur's weight");
        Near(player.meshes[1].block["_WbTier"].z, 0.75, "what the wings give up");
        Step(player, 0.004f);
        Check(Shown(player, "Volume").Length == 0 && Shown(player, "Lit").Length == 3, "the glide is left alone");
    }

    static void Sockets()
    {
        WingbeatPlayer player = Start();
        Transform socket = player.Socket("left 0");
        Func<Vector3> rider = () => socket.position + socket.rotation * new Vector3(-0.3f, 0.1f, 0);
        foreach (float[] truth in File.ReadLines(Bird + "riders.txt").Select(Numbers))
        {
            player.phase = truth[0];
            Step(player, 0);
            Near(Vector3.Distance(rider(), new Vector3(truth[1], truth[2], truth[3])), 0, "the rider's error", 0.003);
        }
        Vector3 before = socket.position;
        player.speed = 0;
        player.CrossFade("glide", 1);
        Step(player, 0.25f);
        Vector3 between = socket.position;
        Step(player, 1);
        Near(Vector3.Distance(between, Vector3.Lerp(before, socket.position, 0.25f)), 0, "a fading socket's error");
        Check(Vector3.Distance(before, socket.position) > 0.1, "the clips differ");
    }

    static void Lods()
    {
        WingbeatPlayer player = Start();
        player.lods[1].error = 0.01f;
        player.lods[2].error = 0.1f;
        // A metre is a thousand pixels from a metre away.
        foreach (var wanted in new Dictionary<float, string> { { 200, "lod-2" }, { 20, "lod-1" }, { 5, "mesh" } })
        {
            Camera.main.transform.position = new Vector3(0, wanted.Key, 0);
            Step(player, 0.01f);
            Check(Shown(player, "Lit").Select(each => each.GetComponent<MeshFilter>().sharedMesh)
                .All(mesh => mesh.name.StartsWith(wanted.Value)), $"every copy is {wanted.Value}");
        }
    }
}
