using System;

namespace Wingbeat
{
    /// <summary>The functions of wingbeat_tiers.hlsl, for the code that issues the draws.</summary>
    public struct WingbeatTiers
    {
        public const int MostCopies = 7;

        public int copies;
        public float blur;

        public static float MovingShutter(float shutter, float overrun)
        {
            return Math.Max(overrun > 0 ? shutter - 2 * overrun : shutter, 0);
        }

        public static float PixelsPerMetre(float zoom, float range)
        {
            return zoom / Math.Max(range, 0.001f);
        }

        public static WingbeatTiers Choose(float shutter, float pixelsPerUnit, float speed, float sweep, float handover)
        {
            float travel = pixelsPerUnit * Math.Min(speed * shutter, sweep);
            float blur = Ramp(0.5f * handover, handover, shutter) * Ramp(1, 3, travel);
            return new WingbeatTiers { blur = blur, copies = blur >= 1 ? 0 : (int)Math.Min(1 + travel, MostCopies) };
        }

        /// <summary>How far one copy is ahead of the picture's time.</summary>
        public float Lead(int copy, float shutter, float cycle)
        {
            return Math.Min(shutter, cycle) * ((copy + 0.5f) / copies - 0.5f);
        }

        static float Ramp(float from, float to, float value)
        {
            float share = Math.Min(Math.Max((value - from) / (to - from), 0), 1);
            return share * share * (3 - 2 * share);
        }
    }
}
