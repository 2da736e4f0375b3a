using System;
using static Navbake.Native;
using static Navbake.Statuses;

namespace Navbake
{
    /// <summary>
    /// Closed doors, added obstacles, switched-off links and new costs, over a level that never changes. Any number
    /// of threads may use it.
    /// </summary>
    public sealed unsafe class Overlay : NativeHandle
    {
        /// <summary>The level as it was baked: doors open, links on, and no obstacles.</summary>
        public Overlay(Nav nav)
        {
            using var level = NotNull(nav, nameof(nav)).Read();
            NavbakeOverlay* made;
            Check(navbake_overlay_new(level, &made));
            SetHandle((IntPtr)made);
        }

        private Overlay(NavbakeOverlay* made) => SetHandle((IntPtr)made);

        /// <summary>
        /// The overlay that was saved, also over a later bake of the level. Its obstacles keep their ids.
        /// </summary>
        public static Overlay Restore(Nav nav, ReadOnlySpan<byte> bytes)
        {
            using var level = NotNull(nav, nameof(nav)).Read();
            NavbakeOverlay* made;
            fixed (byte* start = bytes) Check(navbake_overlay_restore(level, start, (nuint)bytes.Length, &made));
            return new Overlay(made);
        }

        /// <summary>A number that changes whenever the overlay does.</summary>
        public ulong Revision
        {
            get
            {
                using var overlay = Read();
                ulong result;
                Check(navbake_overlay_revision(overlay, &result));
                return result;
            }
        }

        /// <summary>What it has changed, for a saved game.</summary>
        public byte[] Save()
        {
            using var overlay = Read();
            NavbakeOverlay* address = overlay;
            return Copies.Of<byte>((room, capacity, size) => navbake_overlay_save(address, room, capacity, size));
        }

        /// <summary>A cheap copy that changes apart from it, such as for a faction that has keys.</summary>
        public Overlay Clone()
        {
            using var overlay = Read();
            NavbakeOverlay* result;
            Check(navbake_overlay_clone(overlay, &result));
            return new Overlay(result);
        }

        /// <summary>
        /// Makes it fit a later snapshot of its world. Give the same one to its queries and crowds next.
        /// </summary>
        public void Follow(Nav nav)
        {
            using var overlay = Read();
            using var level = NotNull(nav, nameof(nav)).Read();
            Check(navbake_overlay_follow(overlay, level));
        }

        /// <summary>Opens or closes a door.</summary>
        public void SetDoorOpen(int door, bool isOpen)
        {
            using var overlay = Read();
            Check(navbake_overlay_set_door_open(overlay, (uint)door, isOpen));
        }

        /// <summary>Whether a door is open.</summary>
        public bool IsDoorOpen(int door)
        {
            using var overlay = Read();
            bool result;
            Check(navbake_overlay_is_door_open(overlay, (uint)door, &result));
            return result;
        }

        /// <summary>Switches a link on or off.</summary>
        public void SetLinkEnabled(int link, bool isEnabled)
        {
            using var overlay = Read();
            Check(navbake_overlay_set_link_enabled(overlay, (uint)link, isEnabled));
        }

        /// <summary>Whether a link is on.</summary>
        public bool IsLinkEnabled(int link)
        {
            using var overlay = Read();
            bool result;
            Check(navbake_overlay_is_link_enabled(overlay, (uint)link, &result));
            return result;
        }

        /// <summary>Gives an area a cost for each unit of length. An infinite one forbids it.</summary>
        public void SetAreaCost(int area, double cost)
        {
            using var overlay = Read();
            Check(double.IsPositiveInfinity(cost)
                ? navbake_overlay_forbid_area(overlay, (uint)area)
                : navbake_overlay_set_area_cost(overlay, (uint)area, cost));
        }

        /// <summary>An area's present cost.</summary>
        public double AreaCost(int area)
        {
            using var overlay = Read();
            double result;
            Check(navbake_overlay_area_cost(overlay, (uint)area, &result));
            return result;
        }

        /// <summary>Adds a round obstacle, and gives its id.</summary>
        public ulong AddObstacle(NavPoint centre, double radius)
        {
            using var overlay = Read();
            ulong result;
            Check(navbake_overlay_add_circle(overlay, centre.Raw, radius, &result));
            return result;
        }

        /// <summary>Adds a convex obstacle of up to 256 points, and gives its id. Two points make a wall.</summary>
        public ulong AddObstacle(ReadOnlySpan<NavPoint> polygon)
        {
            using var overlay = Read();
            ulong id;
            fixed (NavPoint* points = polygon)
            {
                Check(navbake_overlay_add_polygon(overlay, (NavbakePoint*)points, (nuint)polygon.Length, &id));
            }
            return id;
        }

        /// <summary>Gives an obstacle a new place and shape, as a circle.</summary>
        public void MoveObstacle(ulong id, NavPoint centre, double radius)
        {
            using var overlay = Read();
            Check(navbake_overlay_move_circle(overlay, id, centre.Raw, radius));
        }

        /// <summary>Gives an obstacle a new place and shape, as a convex polygon.</summary>
        public void MoveObstacle(ulong id, ReadOnlySpan<NavPoint> polygon)
        {
            using var overlay = Read();
            fixed (NavPoint* points = polygon)
            {
                Check(navbake_overlay_move_polygon(overlay, id, (NavbakePoint*)points, (nuint)polygon.Length));
            }
        }

        /// <summary>
        /// Gives an obstacle a bottom and a top in place of a floor, which it keeps when it is moved.
        /// </summary>
        public void SetObstacleSpan(ulong id, double bottom, double top)
        {
            using var overlay = Read();
            Check(navbake_overlay_set_obstacle_span(overlay, id, bottom, top));
        }

        /// <summary>Takes an obstacle away.</summary>
        public void RemoveObstacle(ulong id)
        {
            using var overlay = Read();
            Check(navbake_overlay_remove_obstacle(overlay, id));
        }

        /// <summary>The ids of all the obstacles.</summary>
        public ulong[] Obstacles()
        {
            using var overlay = Read();
            NavbakeOverlay* address = overlay;
            return Copies.Of<ulong>((room, capacity, count) =>
                navbake_overlay_obstacles(address, (ulong*)room, capacity, count));
        }

        internal Lease<NavbakeOverlay> Read() => new(this, false);

        private protected override void Free(IntPtr address) => navbake_overlay_free((NavbakeOverlay*)address);
    }
}
