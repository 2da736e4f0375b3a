using System;
using static Navbake.Native;
using static Navbake.Statuses;

namespace Navbake
{
    /// <summary>
    /// A path that is kept. Fill the same one again and again. A span that it gives lasts until it is next asked.
    /// </summary>
    public sealed unsafe class NavPath : NativeHandle
    {
        private readonly Buffer<NavPoint> points = new();
        private readonly Buffer<int> links = new();

        /// <summary>A path with no points.</summary>
        public NavPath()
        {
            NavbakePath* made;
            Check(navbake_path_new(&made));
            SetHandle((IntPtr)made);
        }

        /// <summary>Its length, seen from above.</summary>
        public double Length { get; internal set; }

        /// <summary>Its length in each area times that area's cost, plus the costs of its links.</summary>
        public double Cost
        {
            get
            {
                using var path = Read();
                double result;
                Check(navbake_path_cost(path, &result));
                return result;
            }
        }

        /// <summary>Whether it stops short of the goal.</summary>
        public bool IsPartial
        {
            get
            {
                using var path = Read();
                bool result;
                Check(navbake_path_is_partial(path, &result));
                return result;
            }
        }

        /// <summary>The start, each turn and the end.</summary>
        public ReadOnlySpan<NavPoint> Points()
        {
            using var path = Write();
            nuint count;
            while (true)
            {
                fixed (NavPoint* room = points.Items)
                {
                    var status = navbake_path_points(path, (NavbakePoint*)room, points.Capacity, &count);
                    if (!points.HasGrown(status, count)) return points.Filled(status, count);
                }
            }
        }

        /// <summary>For each step from a point to the next, the link that it takes, or -1 for a walk.</summary>
        public ReadOnlySpan<int> StepLinks()
        {
            using var path = Write();
            nuint count;
            while (true)
            {
                fixed (int* room = links.Items)
                {
                    var status = navbake_path_step_links(path, (uint*)room, links.Capacity, &count);
                    if (!links.HasGrown(status, count)) return links.Filled(status, count);
                }
            }
        }

        internal Lease<NavbakePath> Read() => new(this, false);

        internal Lease<NavbakePath> Write() => new(this, true);

        private protected override void Free(IntPtr address) => navbake_path_free((NavbakePath*)address);
    }
}
