using System;
using UnityEngine;
using Mode = Wingbeat.WingbeatPlayer.Mode;

namespace Wingbeat
{
    /// <summary>Where one clip has got to. A player has two of these during a crossfade.</summary>
    struct WingbeatPlayhead
    {
        public int clip;
        public Mode mode;
        public float speed, duration;
        public double phase;

        /// <summary>How far along the clip it is, from 0 to 1, as wb_play() has it.</summary>
        public float Share => (float)(
            mode == Mode.Once ? Math.Min(Math.Max(phase, 0), 1) :
            mode == Mode.Loop ? phase - Math.Floor(phase) :
            1 - Math.Abs(1 - (phase - 2 * Math.Floor(phase / 2))));

        /// <summary>Gives whether it has just reached or passed an end of the clip.</summary>
        public bool Advance(float seconds)
        {
            double before = phase;
            if (duration > 0)
                phase += (double)seconds * speed / duration;
            if (mode == Mode.Once)
                return speed > 0 ? before < 1 && phase >= 1 : before > 0 && phase <= 0;
            bool ended =
                speed > 0 ? Math.Floor(phase) > Math.Floor(before) : Math.Ceiling(phase) < Math.Ceiling(before);
            phase -= 2 * Math.Floor(phase / 2); // There and back is two clips long.
            return ended;
        }

        /// <summary>From seconds of the game's time to seconds of the clip's.</summary>
        public float Shutter(float seconds)
        {
            float overrun = mode == Mode.Once ? (float)Math.Max(-phase, phase - 1) * duration : 0;
            return WingbeatTiers.MovingShutter(seconds * Math.Abs(speed), overrun);
        }

        /// <summary>The shaders' _WbPlay, for a copy that is `lead` seconds of the game's time ahead.</summary>
        public Vector4 Play(float lead)
        {
            return new Vector4(clip, (float)phase + (duration > 0 ? lead * speed / duration : 0), speed, (int)mode);
        }
    }
}
