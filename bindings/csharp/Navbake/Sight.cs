using System.Runtime.InteropServices;
using static Navbake.Native;

namespace Navbake
{
    /// <summary>
    /// How someone looks. Start from <see cref="AllRound"/>, since the default value is not valid.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Sight
    {
        internal readonly NavbakeSight Raw;

        private Sight(NavbakeSight raw) => Raw = raw;

        /// <summary>All round, and without limit.</summary>
        public static Sight AllRound => new(navbake_sight_all_round());

        /// <summary>Sees nothing that is further away, seen from above.</summary>
        public Sight WithRange(double range)
        {
            var raw = Raw;
            raw.range = range;
            return new(raw);
        }

        /// <summary>Sees only within a cone: the direction that it faces, and its whole width in radians.</summary>
        public Sight WithCone(NavPoint facing, double angle)
        {
            var raw = Raw;
            (raw.facing, raw.angle) = (facing.Raw, angle);
            return new(raw);
        }

        /// <summary>On scenery, how far above the ground the eye is, and the point that it looks for.</summary>
        public Sight WithHeights(double eye, double target)
        {
            var raw = Raw;
            (raw.eye_height, raw.target_height) = (eye, target);
            return new(raw);
        }
    }
}
