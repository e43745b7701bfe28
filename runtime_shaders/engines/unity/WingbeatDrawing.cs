using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Rendering.Universal;
using Object = UnityEngine.Object;

namespace Wingbeat
{
    /// <summary>Shows a player's renderers: each part's tier, the smear's copies and the LOD.</summary>
    sealed class WingbeatDrawing
    {
        /// <summary>How one mesh is drawn this frame.</summary>
        struct Smear
        {
            public int copies;
            public float blur, span, shutter; // The span of the copies is in seconds of the game's time.
        }

        static readonly int PlayId = Shader.PropertyToID("_WbPlay");
        static readonly int TierId = Shader.PropertyToID("_WbTier");
        static readonly int FromId = Shader.PropertyToID("_WbFrom");
        static readonly int CrossfadeId = Shader.PropertyToID("_WbCrossfade");
        static readonly int ScriptedId = Shader.PropertyToID("_WbScripted");
        static readonly int ResolvedId = Shader.PropertyToID("_WbResolved");
        static readonly int VelocityId = Shader.PropertyToID("_WbVelocity");

        readonly WingbeatPlayer player;
        readonly MaterialPropertyBlock block = new MaterialPropertyBlock();
        readonly Renderer[,] copies, resolveCopies; // Of each mesh, made when the smear first needs them.
        readonly Smear[] smears;
        HashSet<Renderer> shown = new HashSet<Renderer>(), shownBefore = new HashSet<Renderer>();

        public WingbeatDrawing(WingbeatPlayer owner)
        {
            player = owner;
            copies = new Renderer[player.meshes.Length, WingbeatTiers.MostCopies];
            resolveCopies = new Renderer[player.meshes.Length, WingbeatTiers.MostCopies];
            smears = new Smear[player.meshes.Length];
            for (int mesh = 0; mesh < player.meshes.Length; ++mesh)
                shown.Add(copies[mesh, 0] = player.meshes[mesh]);
        }

        /// <summary>`weights` are those of `from`, now and a frame ago.</summary>
        public void Draw(WingbeatPlayhead now, WingbeatPlayhead from, Vector4 weights, Vector3 velocity)
        {
            HashSet<Renderer> spare = shownBefore;
            shownBefore = shown;
            shown = spare;
            shown.Clear();
            block.SetFloat(ScriptedId, 1);
            block.SetVector(CrossfadeId, weights);
            block.SetVector(VelocityId, velocity);

            Camera eye = player.viewer ? player.viewer : Camera.main;
            float pixelsPerMetre = eye ? PixelsPerMetre(eye, player.clips[now.clip].bounds) : float.MaxValue;
            for (int mesh = 0; mesh < smears.Length; ++mesh)
                smears[mesh] = new Smear { copies = 1 };
            if (eye && player.blur != WingbeatPlayer.Blur.Off)
            {
                // A clip that fades into itself has only the one blur.
                float former = from.clip == now.clip ? 0 : weights.x;
                ShowParts(now, 1 - former, pixelsPerMetre);
                if (former > 0)
                    ShowParts(from, former, pixelsPerMetre);
            }
            Mesh[] lod = LodFor(pixelsPerMetre);
            for (int mesh = 0; mesh < smears.Length; ++mesh)
                ShowMesh(mesh, lod?[mesh], now, from);

            foreach (Renderer each in shownBefore)
                each.enabled = shown.Contains(each);
            foreach (Renderer each in shown)
                each.enabled = true;
        }

        // Shows the clip's volumes or cards, and notes what that leaves to the meshes.
        void ShowParts(WingbeatPlayhead head, float weight, float pixelsPerMetre)
        {
            float open = head.Shutter(player.shutter);
            foreach (WingbeatPlayer.Part part in player.clips[head.clip].parts)
            {
                // A part with only one of the two draws that for either.
                bool usesCards = !part.volume || (player.blur == WingbeatPlayer.Blur.Cards && part.cards);
                float handover = usesCards ? part.cardsHandover : part.volumeHandover;
                WingbeatTiers tiers = WingbeatTiers.Choose(open, pixelsPerMetre, part.speed, part.sweep, handover);
                // What a crossfade leaves of a wing that is all blur is still moving fast.
                int wanted = tiers.copies == 0 ? WingbeatTiers.MostCopies : tiers.copies;
                foreach (int mesh in part.meshes)
                {
                    smears[mesh].blur += weight * tiers.blur;
                    if (wanted <= smears[mesh].copies)
                        continue;
                    smears[mesh].copies = wanted;
                    smears[mesh].span = Math.Min(open, part.cycle) / Math.Abs(head.speed);
                    smears[mesh].shutter = open;
                }
                if (weight * tiers.blur <= 0)
                    continue;
                block.SetVector(PlayId, head.Play(0));
                block.SetVector(TierId, new Vector4(0, 0, weight * tiers.blur, open));
                Show(usesCards ? part.cards : part.volume, null);
            }
        }

        void ShowMesh(int mesh, Mesh lod, WingbeatPlayhead now, WingbeatPlayhead from)
        {
            Smear smear = smears[mesh];
            var tiers = new WingbeatTiers { copies = smear.blur > 0.9999f ? 0 : smear.copies, blur = smear.blur };
            bool resolved = (tiers.copies > 1 || tiers.blur > 0) && CanResolve(mesh);
            block.SetFloat(ResolvedId, resolved ? 1 : 0);
            for (int copy = 0; copy < tiers.copies; ++copy)
            {
                float lead = tiers.Lead(copy, smear.span, smear.span);
                block.SetVector(PlayId, now.Play(lead));
                block.SetVector(FromId, from.Play(lead));
                block.SetVector(TierId, new Vector4(copy, tiers.copies, tiers.blur, smear.shutter));
                Show(CopyOf(player.meshes[mesh], ref copies[mesh, copy]), lod);
                if (resolved)
                    Show(CopyOf(player.resolves[mesh], ref resolveCopies[mesh, copy]), lod);
            }
        }

        bool CanResolve(int mesh)
        {
            UniversalRenderPipelineAsset pipeline = UniversalRenderPipeline.asset;
            return player.smoothSmear && player.resolves?.Length > 0 && player.resolves[mesh] && pipeline &&
                pipeline.supportsCameraOpaqueTexture && pipeline.opaqueDownsampling == Downsampling.None;
        }

        // The coarsest that strays no more than the player allows, or null for a bake with no LODs.
        Mesh[] LodFor(float pixelsPerMetre)
        {
            Mesh[] found = null;
            for (int level = 0; level < player.lods?.Length; ++level)
                if (level == 0 || player.lods[level].error * pixelsPerMetre < player.lodPixels)
                    found = player.lods[level].meshes;
            return found;
        }

        static Renderer CopyOf(Renderer original, ref Renderer copy)
        {
            if (!copy)
                copy = Object.Instantiate(original, original.transform.parent);
            return copy;
        }

        void Show(Renderer target, Mesh lod)
        {
            MeshFilter filter = lod ? target.GetComponent<MeshFilter>() : null;
            if (filter && filter.sharedMesh != lod)
                filter.sharedMesh = lod;
            target.SetPropertyBlock(block);
            shown.Add(target);
        }

        // At the nearest point of the bounds, and for a metre of the model's own space.
        float PixelsPerMetre(Camera eye, Bounds bounds)
        {
            Transform model = player.transform;
            Vector3 from = eye.transform.position;
            Vector3 nearest = bounds.ClosestPoint(model.InverseTransformPoint(from));
            float range = Vector3.Distance(from, model.TransformPoint(nearest));
            float pixels = 0.5f * eye.pixelHeight * Math.Abs(eye.projectionMatrix.m11 * model.lossyScale.y);
            return WingbeatTiers.PixelsPerMetre(pixels, eye.orthographic ? 1 : range);
        }
    }
}
