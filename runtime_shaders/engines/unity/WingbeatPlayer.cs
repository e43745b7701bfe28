using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Rendering.Universal;

namespace Wingbeat
{
    /// <summary>Plays one instance of a bake, and picks each blur part's tier for the camera.</summary>
    public sealed class WingbeatPlayer : MonoBehaviour
    {
        public enum Mode { Loop, Once, PingPong }
        public enum Blur { Off, Volume, Cards }

        [Serializable]
        public sealed class Part
        {
            public float cycle, speed, sweep, volumeHandover, cardsHandover;
            public int[] meshes;
            public Renderer volume, cards;
        }

        [Serializable]
        public sealed class Clip
        {
            public string name;
            public float duration;
            public Bounds bounds;
            public Part[] parts;
        }

        public int clip;
        public Mode mode;
        [Tooltip("Seconds of clip time a second.")]
        public float speed = 1;
        [Tooltip("The share of the clip that has played.")]
        public double phase;
        public Blur blur = Blur.Volume;
        [Tooltip("In seconds.")]
        public float shutter = 1 / 60f;
        [Tooltip("Needs URP's Opaque Texture, with no downsampling. Temporal anti-aliasing does as well.")]
        public bool smoothSmear = true;
        [Tooltip("The main camera, if none is given.")]
        public Camera viewer;

        [HideInInspector] public Clip[] clips;
        [HideInInspector] public Renderer[] meshes;
        [HideInInspector] public Renderer[] resolves; // For each mesh that blurs, what smooths its smear.

        static readonly int PlayId = Shader.PropertyToID("_WbPlay");
        static readonly int TierId = Shader.PropertyToID("_WbTier");
        static readonly int ScriptedId = Shader.PropertyToID("_WbScripted");
        static readonly int ResolvedId = Shader.PropertyToID("_WbResolved");
        static readonly int VelocityId = Shader.PropertyToID("_WbVelocity");
        const float VelocitySmoothing = 0.25f; // Seconds. Without it, ribbons snap when the instance stops.

        MaterialPropertyBlock block;
        Vector3 lastPlace, velocity;
        Renderer[,] copies, resolveCopies; // Of each mesh, made when the smear first needs them.
        bool resolved;
        HashSet<Renderer> shown = new HashSet<Renderer>(), shownBefore = new HashSet<Renderer>();

        public void Play(string clipName, Mode how = Mode.Loop)
        {
            int found = Array.FindIndex(clips, each => each.name == clipName);
            if (found < 0)
                throw new ArgumentException($"{name} has no clip named {clipName}.");
            clip = found;
            mode = how;
            phase = speed < 0 ? 1 : 0;
        }

        void Awake()
        {
            block = new MaterialPropertyBlock();
            copies = new Renderer[meshes.Length, WingbeatTiers.MostCopies];
            resolveCopies = new Renderer[meshes.Length, WingbeatTiers.MostCopies];
            for (int mesh = 0; mesh < meshes.Length; ++mesh)
                shown.Add(copies[mesh, 0] = meshes[mesh]);
        }

        void OnEnable()
        {
            lastPlace = transform.position;
            velocity = new Vector3();
        }

        void MeasureVelocity()
        {
            if (Time.deltaTime > 0)
                velocity = Vector3.Lerp(velocity, (transform.position - lastPlace) / Time.deltaTime,
                    1 - (float)Math.Exp(-Time.deltaTime / VelocitySmoothing));
            lastPlace = transform.position;
        }

        void LateUpdate()
        {
            MeasureVelocity();
            clip = Mathf.Clamp(clip, 0, clips.Length - 1);
            if (clips[clip].duration > 0)
                phase += (double)Time.deltaTime * speed / clips[clip].duration;
            if (mode != Mode.Once)
                phase -= 2 * Math.Floor(phase / 2); // There and back is two clips long.

            HashSet<Renderer> spare = shownBefore;
            shownBefore = shown;
            shown = spare;
            shown.Clear();

            UniversalRenderPipelineAsset pipeline = UniversalRenderPipeline.asset;
            resolved = smoothSmear && resolves?.Length > 0 && pipeline && pipeline.supportsCameraOpaqueTexture &&
                pipeline.opaqueDownsampling == Downsampling.None;

            foreach (Renderer mesh in meshes)
                Show(mesh, 0, new Vector4(0, 1, 0, 0));
            Camera eye = viewer ? viewer : Camera.main;
            float overrun = mode == Mode.Once ? (float)Math.Max(-phase, phase - 1) * clips[clip].duration : 0;
            float open = WingbeatTiers.MovingShutter(shutter * Math.Abs(speed), overrun);
            if (blur != Blur.Off && eye)
                foreach (Part part in clips[clip].parts)
                    ShowPart(part, open, PixelsPerMetre(eye));

            foreach (Renderer each in shownBefore)
                each.enabled = shown.Contains(each);
            foreach (Renderer each in shown)
                each.enabled = true;
        }

        void ShowPart(Part part, float open, float pixelsPerMetre)
        {
            // A part with only one of the two draws that for either.
            bool usesCards = !part.volume || (blur == Blur.Cards && part.cards);
            float handover = usesCards ? part.cardsHandover : part.volumeHandover;
            WingbeatTiers tiers = WingbeatTiers.Choose(open, pixelsPerMetre, part.speed, part.sweep, handover);
            foreach (int mesh in part.meshes)
            {
                shown.Remove(meshes[mesh]);
                for (int copy = 0; copy < tiers.copies; ++copy)
                {
                    float lead = tiers.Lead(copy, open, part.cycle) / clips[clip].duration;
                    var tier = new Vector4(copy, tiers.copies, tiers.blur, open);
                    Show(CopyOf(meshes[mesh], ref copies[mesh, copy]), lead, tier);
                    if (resolved && (tiers.copies > 1 || tiers.blur > 0))
                        Show(CopyOf(resolves[mesh], ref resolveCopies[mesh, copy]), lead, tier);
                }
            }
            if (tiers.blur > 0)
                Show(usesCards ? part.cards : part.volume, 0, new Vector4(0, 0, tiers.blur, open));
        }

        static Renderer CopyOf(Renderer original, ref Renderer copy)
        {
            if (!copy)
                copy = Instantiate(original, original.transform.parent);
            return copy;
        }

        void Show(Renderer target, float lead, Vector4 tier)
        {
            block.SetVector(PlayId, new Vector4(clip, (float)phase + lead, speed, (int)mode));
            block.SetVector(TierId, tier);
            block.SetFloat(ScriptedId, 1);
            block.SetFloat(ResolvedId, resolved ? 1 : 0);
            block.SetVector(VelocityId, velocity);
            target.SetPropertyBlock(block);
            shown.Add(target);
        }

        // At the nearest point of the clip's bounds, and for a metre of the model's own space.
        float PixelsPerMetre(Camera eye)
        {
            Vector3 from = eye.transform.position;
            Vector3 nearest = clips[clip].bounds.ClosestPoint(transform.InverseTransformPoint(from));
            float range = Vector3.Distance(from, transform.TransformPoint(nearest));
            float pixels = 0.5f * eye.pixelHeight * Math.Abs(eye.projectionMatrix.m11 * transform.lossyScale.y);
            return WingbeatTiers.PixelsPerMetre(pixels, eye.orthographic ? 1 : range);
        }
    }
}
