using System;
using UnityEngine;
using UnityEngine.Events;

namespace Wingbeat
{
    /// <summary>Plays one instance of a bake.</summary>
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
            public float duration, beat;
            public Bounds bounds;
            public Part[] parts;
            public WingbeatSocket[] sockets = {};
        }

        [Serializable]
        public sealed class Lod
        {
            public float error;
            public Mesh[] meshes;
        }

        public int clip;
        public Mode mode;
        [Tooltip("Seconds of clip time a second.")]
        public float speed = 1;
        [Tooltip("Beats a second, in place of the speed. At 0 the speed is used.")]
        public float beatRate;
        [Tooltip("The share of the clip that has played.")]
        public double phase;
        public Blur blur = Blur.Volume;
        [Tooltip("In seconds.")]
        public float shutter = 1 / 60f;
        [Tooltip("Needs URP's Opaque Texture, with no downsampling. Temporal anti-aliasing does as well.")]
        public bool smoothSmear = true;
        [Tooltip("How many pixels a LOD may stray by. At 0 the full mesh is always drawn.")]
        public float lodPixels = 1;
        [Tooltip("The main camera, if none is given.")]
        public Camera viewer;
        [Tooltip("Gets the clip's name, in each frame in which it reaches an end.")]
        public UnityEvent<string> clipEnded = new UnityEvent<string>();

        [HideInInspector] public Clip[] clips;
        [HideInInspector] public Renderer[] meshes;
        [HideInInspector] public Renderer[] resolves; // For each mesh that blurs, what smooths its smear.
        [HideInInspector] public Lod[] lods;          // From the full meshes on, or none.

        const float VelocitySmoothing = 0.25f; // Seconds. Without it, ribbons snap when the instance stops.

        WingbeatDrawing drawing;
        Vector3 lastPlace, velocity;
        WingbeatPlayhead from;
        float fromWeight, fadeSeconds;

        float Speed => beatRate != 0 && clips[clip].beat > 0 ? beatRate * clips[clip].beat : speed;

        public void Play(string clipName, Mode how = Mode.Loop) => CrossFade(clipName, 0, how);

        /// <summary>Starts a clip, while the one that is playing goes on and fades out.</summary>
        public void CrossFade(string clipName, float seconds, Mode how = Mode.Loop)
        {
            int found = Array.FindIndex(clips, each => each.name == clipName);
            if (found < 0)
                throw new ArgumentException($"{name} has no clip named {clipName}.");
            // Only two clips play at once, so a fade that is cut short leaves the one that shows more.
            if (fromWeight <= 0.5f)
                from = Playhead();
            fromWeight = seconds > 0 ? 1 : 0;
            fadeSeconds = seconds;
            clip = found;
            mode = how;
            phase = Speed < 0 ? 1 : 0;
        }

        /// <summary>The child that follows a bone which was baked as a socket.</summary>
        public Transform Socket(string socketName)
        {
            foreach (Clip each in clips)
                foreach (WingbeatSocket socket in each.sockets)
                    if (socket.target.name == socketName)
                        return socket.target;
            throw new ArgumentException($"{name} has no socket named {socketName}.");
        }

        void Awake() => drawing = new WingbeatDrawing(this);

        void OnEnable()
        {
            lastPlace = transform.position;
            velocity = new Vector3();
        }

        void LateUpdate()
        {
            MeasureVelocity();
            WingbeatPlayhead now = Playhead();
            bool ended = now.Advance(Time.deltaTime);
            phase = now.phase;
            float weightBefore = fromWeight;
            if (fromWeight > 0)
            {
                from.Advance(Time.deltaTime);
                fromWeight = Math.Max(fromWeight - Time.deltaTime / fadeSeconds, 0);
            }
            drawing.Draw(now, from, new Vector4(fromWeight, weightBefore, 0, 0), velocity);
            PlaceSockets(now);
            // Last, since a listener may start another clip.
            if (ended)
                clipEnded.Invoke(clips[clip].name);
        }

        WingbeatPlayhead Playhead()
        {
            clip = Mathf.Clamp(clip, 0, clips.Length - 1);
            return new WingbeatPlayhead
            {
                clip = clip, mode = mode, speed = Speed, duration = clips[clip].duration, phase = phase,
            };
        }

        void MeasureVelocity()
        {
            if (Time.deltaTime > 0)
                velocity = Vector3.Lerp(velocity, (transform.position - lastPlace) / Time.deltaTime,
                    1 - (float)Math.Exp(-Time.deltaTime / VelocitySmoothing));
            lastPlace = transform.position;
        }

        void PlaceSockets(WingbeatPlayhead now)
        {
            foreach (WingbeatSocket socket in clips[clip].sockets)
            {
                socket.Sample(now.Share, out Vector3 position, out Quaternion rotation);
                foreach (WingbeatSocket former in clips[from.clip].sockets)
                    if (fromWeight > 0 && former.target == socket.target)
                    {
                        former.Sample(from.Share, out Vector3 formerPosition, out Quaternion formerRotation);
                        position = Vector3.Lerp(position, formerPosition, fromWeight);
                        rotation = Quaternion.Lerp(rotation, formerRotation, fromWeight);
                    }
                socket.target.SetLocalPositionAndRotation(position, rotation);
            }
        }
    }
}
