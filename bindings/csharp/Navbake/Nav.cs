using System;
using static Navbake.Native;
using static Navbake.Statuses;

namespace Navbake
{
    /// <summary>What a level's coordinates mean.</summary>
    public enum Frame : uint
    {
        /// <summary>X and Y are the plan, with Y up the page, and Z is the height.</summary>
        Plan = NAVBAKE_FRAME_PLAN,
        /// <summary>The same with Y down the page, as in tile editors and on screens.</summary>
        YDown = NAVBAKE_FRAME_Y_DOWN,
        /// <summary>X and Z are the plan, and Y is the height, as in 3D engines.</summary>
        Model = NAVBAKE_FRAME_MODEL,
        /// <summary>X is longitude and Y is latitude. Lengths are in metres.</summary>
        Geographic = NAVBAKE_FRAME_GEOGRAPHIC,
    }

    /// <summary>The named things of a level. In each kind, ids count from 0.</summary>
    public enum Kind : uint
    {
        /// <summary>Sizes of agent.</summary>
        Agent = NAVBAKE_KIND_AGENT,
        /// <summary>Ground with a cost of its own.</summary>
        Area = NAVBAKE_KIND_AREA,
        /// <summary>Doors.</summary>
        Door = NAVBAKE_KIND_DOOR,
        /// <summary>Jumps, ladders and teleports.</summary>
        Link = NAVBAKE_KIND_LINK,
        /// <summary>Points that the level's designer named.</summary>
        Marker = NAVBAKE_KIND_MARKER,
        /// <summary>Floors.</summary>
        Floor = NAVBAKE_KIND_FLOOR,
    }

    /// <summary>
    /// A baked level, or a snapshot of a world. It never changes, and any number of threads may use it.
    /// </summary>
    public sealed unsafe class Nav : NativeHandle
    {
        internal Nav(NavbakeNav* made) => SetHandle((IntPtr)made);

        /// <summary>Checks the bytes of a .nav file and copies them.</summary>
        /// <exception cref="System.IO.InvalidDataException">They are not a usable file.</exception>
        public static Nav Load(ReadOnlySpan<byte> bytes)
        {
            NavbakeNav* made;
            fixed (byte* start = bytes) Check(navbake_nav_load(start, (nuint)bytes.Length, &made));
            return new Nav(made);
        }

        /// <summary>A checksum that tells one bake from another.</summary>
        public uint Checksum
        {
            get
            {
                using var nav = Read();
                uint result;
                Check(navbake_nav_checksum(nav, &result));
                return result;
            }
        }

        /// <summary>What its coordinates mean.</summary>
        public Frame Frame
        {
            get
            {
                using var nav = Read();
                uint result;
                Check(navbake_nav_frame(nav, &result));
                return (Frame)result;
            }
        }

        /// <summary>Whether its points have heights.</summary>
        public bool HasHeights
        {
            get
            {
                using var nav = Read();
                bool result;
                Check(navbake_nav_has_heights(nav, &result));
                return result;
            }
        }

        /// <summary>The width of its tiles, or 0 if it is all one.</summary>
        public double TileSize
        {
            get
            {
                using var nav = Read();
                double result;
                Check(navbake_nav_tile_size(nav, &result));
                return result;
            }
        }

        /// <summary>How many things of a kind it has.</summary>
        public int Count(Kind kind)
        {
            using var nav = Read();
            uint result;
            Check(navbake_nav_count(nav, (uint)kind, &result));
            return (int)result;
        }

        /// <summary>The id of the thing that has a name.</summary>
        /// <exception cref="System.Collections.Generic.KeyNotFoundException">None has.</exception>
        public int Find(Kind kind, string name)
        {
            using var nav = Read();
            uint id;
            fixed (byte* text = Copies.Utf8(name, nameof(name))) Check(navbake_nav_find(nav, (uint)kind, text, &id));
            return (int)id;
        }

        /// <summary>The name of a thing.</summary>
        public string Name(Kind kind, int id)
        {
            using var nav = Read();
            NavbakeNav* address = nav;
            return Copies.OfText((room, capacity, size) =>
                navbake_nav_name(address, (uint)kind, (uint)id, (byte*)room, capacity, size));
        }

        /// <summary>The radius of a size of agent.</summary>
        public double AgentRadius(int agent)
        {
            using var nav = Read();
            double result;
            Check(navbake_nav_agent_radius(nav, (uint)agent, &result));
            return result;
        }

        /// <summary>Where a marker is.</summary>
        public NavPoint Marker(int marker)
        {
            using var nav = Read();
            NavbakePoint result;
            Check(navbake_nav_marker(nav, (uint)marker, &result));
            return new(result);
        }

        /// <summary>A link's ends, its whole cost, and whether it cannot be taken backwards.</summary>
        public (NavPoint From, NavPoint To, double Cost, bool IsOneWay) Link(int link)
        {
            using var nav = Read();
            NavbakePoint from, to;
            double cost;
            bool isOneWay;
            Check(navbake_nav_link(nav, (uint)link, &from, &to, &cost, &isOneWay));
            return (new(from), new(to), cost, isOneWay);
        }

        /// <summary>An agent's navmesh as triangles, three points each, for debug drawing.</summary>
        public NavPoint[] Triangles(int agent = 0)
        {
            using var nav = Read();
            NavbakeNav* address = nav;
            return Copies.Of<NavPoint>((room, capacity, count) =>
                navbake_nav_triangles(address, (uint)agent, (NavbakePoint*)room, capacity, count));
        }

        internal Lease<NavbakeNav> Read() => new(this, false);

        private protected override void Free(IntPtr address) => navbake_nav_free((NavbakeNav*)address);
    }
}
