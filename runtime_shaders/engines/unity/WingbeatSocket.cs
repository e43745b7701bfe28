using System;
using UnityEngine;

namespace Wingbeat
{
    /// <summary>One bone's track in one clip. It is wb_socket(), for the code that moves a Transform.</summary>
    [Serializable]
    public sealed class WingbeatSocket
    {
        public Transform target;
        public Texture2D track; // Readable, and shared by all instances.
        public int frames;
        public string blend;
        public float step;

        /// <summary>`share` is of the clip, from 0 to 1.</summary>
        internal void Sample(float share, out Vector3 position, out Quaternion rotation)
        {
            float at = share * frames;
            bool steps = blend == "step", jumps = blend == "jump";
            int frame = Mathf.Clamp((int)(at + (steps || jumps ? 0.001f : 0)), 0, frames);
            int first = jumps ? 2 * frame : frame, count = steps || frame == frames ? 1 : 2;
            float along = Mathf.Clamp01(at - frame);
            if (blend == "cubic")
            {
                first = Mathf.Clamp(frame - 1, 0, frames - 3);
                count = 4;
                along = at - first;
            }

            var halves = track.GetPixelData<ushort>(0);
            Vector4 place = new Vector4(), turn = new Vector4();
            for (int row = 0; row < count; ++row)
            {
                // Lagrange's weight, which for two rows is a linear blend.
                float weight = 1;
                for (int other = 0; other < count; ++other)
                    weight *= other == row ? 1 : (along - other) / (row - other);
                for (int channel = 0, start = 12 * (first + row); channel < 4; ++channel, ++start)
                {
                    place[channel] += weight * step * (Code(halves[start]) + Code(halves[start + 4]) / 32768f);
                    turn[channel] += weight * Code(halves[start + 8]);
                }
            }
            position = place;
            rotation = new Quaternion(turn.x, turn.y, turn.z, turn.w).normalized;
        }

        static int Code(ushort half) => (half < 0x8000 ? 1 : -1) * Math.Max((half & 0x7FFF) - 1023, 0);
    }
}
