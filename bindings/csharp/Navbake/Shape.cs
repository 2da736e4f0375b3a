using System;
using System.Linq;
using static Navbake.Native;
using static Navbake.Statuses;

namespace Navbake
{
    /// <summary>
    /// A flat shape for a <see cref="Level"/> or a <see cref="World"/>. In a world each needs a name, which is the
    /// edit's id.
    /// </summary>
    public sealed unsafe class Shape
    {
        private readonly uint kind;
        private readonly byte[]? name;
        private readonly double cost;
        private NavPoint[] points;
        private uint[] holeStarts = Array.Empty<uint>();
        private uint floor;

        private Shape(uint kind, ReadOnlySpan<NavPoint> points, string? name, double cost = 0)
        {
            (this.kind, this.points, this.cost) = (kind, points.ToArray(), cost);
            this.name = name is null ? null : Copies.Utf8(name, nameof(name));
        }

        internal delegate NavbakeStatus Reader(NavbakeShape* shape);

        /// <summary>The corners of an upright rectangle in X and Y.</summary>
        public static NavPoint[] Rectangle(double x0, double y0, double x1, double y1) =>
            new NavPoint[] { new(x0, y0), new(x1, y0), new(x1, y1), new(x0, y1) };

        /// <summary>
        /// Ground. In a level it is a ramp if its points' heights differ. In a world it digs through solids.
        /// </summary>
        public static Shape Ground(ReadOnlySpan<NavPoint> polygon, string? name = null) =>
            new(NAVBAKE_SHAPE_GROUND, polygon, name);

        /// <summary>A solid.</summary>
        public static Shape Solid(ReadOnlySpan<NavPoint> polygon, string? name = null) =>
            new(NAVBAKE_SHAPE_SOLID, polygon, name);

        /// <summary>An open line with no thickness.</summary>
        public static Shape Wall(ReadOnlySpan<NavPoint> line, string? name = null) =>
            new(NAVBAKE_SHAPE_WALL, line, name);

        /// <summary>Ground whose cost multiplies distance.</summary>
        public static Shape Area(ReadOnlySpan<NavPoint> polygon, string name, double cost) =>
            new(NAVBAKE_SHAPE_AREA, polygon, name, cost);

        /// <summary>A door, which is open until an overlay closes it.</summary>
        public static Shape Door(ReadOnlySpan<NavPoint> polygon, string name) =>
            new(NAVBAKE_SHAPE_DOOR, polygon, name);

        /// <summary>A jump, ladder or teleport. A cost of 0 stands for its length.</summary>
        public static Shape Link(NavPoint from, NavPoint to, string name, double cost = 0, bool isOneWay = false) =>
            new(isOneWay ? NAVBAKE_SHAPE_ONE_WAY_LINK : NAVBAKE_SHAPE_LINK, new[] { from, to }, name, cost);

        /// <summary>Not for a world: a polygon that blocks walking but not sight.</summary>
        public static Shape SeeThrough(ReadOnlySpan<NavPoint> polygon) =>
            new(NAVBAKE_SHAPE_SEE_THROUGH, polygon, null);

        /// <summary>Not for a world: a wall that blocks walking but not sight.</summary>
        public static Shape Fence(ReadOnlySpan<NavPoint> line) =>
            new(NAVBAKE_SHAPE_FENCE, line, null);

        /// <summary>Not for a world: a named point.</summary>
        public static Shape Marker(NavPoint point, string name) =>
            new(NAVBAKE_SHAPE_MARKER, new[] { point }, name);

        /// <summary>Not for a world: the nodes of a waypoint network.</summary>
        public static Shape Waypoints(ReadOnlySpan<NavPoint> points) =>
            new(NAVBAKE_SHAPE_WAYPOINTS, points, null);

        /// <summary>
        /// Not for a world: points on scenery. Ground that cannot be reached from any is dropped.
        /// </summary>
        public static Shape Seeds(ReadOnlySpan<NavPoint> points) =>
            new(NAVBAKE_SHAPE_SEEDS, points, null);

        /// <summary>A copy with a hole cut out of its polygon.</summary>
        public Shape WithHole(ReadOnlySpan<NavPoint> ring)
        {
            var copy = (Shape)MemberwiseClone();
            copy.holeStarts = holeStarts.Append((uint)points.Length).ToArray();
            copy.points = points.Concat(ring.ToArray()).ToArray();
            return copy;
        }

        /// <summary>A copy on a floor other than the first, which is 0.</summary>
        public Shape OnFloor(int index)
        {
            var copy = (Shape)MemberwiseClone();
            copy.floor = (uint)index;
            return copy;
        }

        internal void Lend(Reader reader)
        {
            fixed (byte* text = name)
            fixed (NavPoint* corners = points)
            fixed (uint* holes = holeStarts)
            {
                var shape = new NavbakeShape
                {
                    kind = kind,
                    floor = floor,
                    name = text,
                    cost = cost,
                    points = (NavbakePoint*)corners,
                    point_count = (nuint)points.Length,
                    hole_starts = holes,
                    hole_count = (nuint)holeStarts.Length,
                };
                Check(reader(&shape));
            }
        }
    }
}
