using static Navbake.Native;

namespace Navbake
{
    /// <summary>How an agent of a crowd is built and how it moves, in the level's units and in seconds.</summary>
    public struct CrowdSettings
    {
        internal NavbakeCrowdSettings Raw;

        /// <summary>An agent of a radius and a top speed, with the usual other settings.</summary>
        public CrowdSettings(double radius, double speed) => Raw = navbake_crowd_settings(radius, speed);

        /// <summary>
        /// The radius of its body. It keeps from walls by the least baked radius that is as large.
        /// </summary>
        public double Radius { readonly get => Raw.radius; set => Raw.radius = value; }

        /// <summary>Its top speed. At 0 it stands still, and others go round it.</summary>
        public double Speed { readonly get => Raw.speed; set => Raw.speed = value; }

        /// <summary>How fast its velocity changes.</summary>
        public double Acceleration { readonly get => Raw.acceleration; set => Raw.acceleration = value; }

        /// <summary>How fast it turns, in radians a second.</summary>
        public double TurnRate { readonly get => Raw.turn_rate; set => Raw.turn_rate = value; }

        /// <summary>Agents whose feet are this far apart in height ignore each other.</summary>
        public double Height { readonly get => Raw.height; set => Raw.height = value; }

        /// <summary>Agents with a lower one get out of its way.</summary>
        public byte Priority { readonly get => (byte)Raw.priority; set => Raw.priority = value; }

        /// <summary>The groups that it is in, one for each bit.</summary>
        public uint Groups { readonly get => Raw.groups; set => Raw.groups = value; }

        /// <summary>The groups that it avoids.</summary>
        public uint Avoids { readonly get => Raw.avoids; set => Raw.avoids = value; }
    }
}
