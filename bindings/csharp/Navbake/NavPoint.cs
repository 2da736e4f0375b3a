using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Navbake
{
    /// <summary>
    /// A point or a direction in the level's own coordinates. In a 2D level <see cref="Z"/> is 0. The height is
    /// <see cref="Y"/> in <see cref="Frame.Model"/>, and otherwise <see cref="Z"/>.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct NavPoint : IEquatable<NavPoint>
    {
        // With no other field, an array of these is an array of the C interface's points.
        internal readonly NavbakePoint Raw;

        /// <summary>A point with these coordinates.</summary>
        public NavPoint(double x, double y, double z = 0) => Raw = new NavbakePoint { x = x, y = y, z = z };

        internal NavPoint(NavbakePoint raw) => Raw = raw;

        /// <summary>The first coordinate.</summary>
        public double X => Raw.x;

        /// <summary>The second coordinate.</summary>
        public double Y => Raw.y;

        /// <summary>The third coordinate.</summary>
        public double Z => Raw.z;

        /// <summary>The same point.</summary>
        public static implicit operator NavPoint(Vector2 point) => new(point.X, point.Y);

        /// <summary>The same point.</summary>
        public static implicit operator NavPoint(Vector3 point) => new(point.X, point.Y, point.Z);

        /// <summary>The nearest point in single precision.</summary>
        public static explicit operator Vector3(NavPoint point) => new((float)point.X, (float)point.Y, (float)point.Z);

        /// <summary>Whether all coordinates are equal.</summary>
        public static bool operator ==(NavPoint a, NavPoint b) => a.Equals(b);

        /// <summary>Whether any coordinate differs.</summary>
        public static bool operator !=(NavPoint a, NavPoint b) => !a.Equals(b);

        /// <inheritdoc/>
        public bool Equals(NavPoint other) => (X, Y, Z).Equals((other.X, other.Y, other.Z));

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is NavPoint other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(X, Y, Z);

        /// <inheritdoc/>
        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }
}
