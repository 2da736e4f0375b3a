using System;
using static Navbake.Native;
using static Navbake.Statuses;

namespace Navbake
{
    /// <summary>The ground that can be reached for at most some cost. Fill the same one again and again.</summary>
    public sealed unsafe class MovementRange : NativeHandle
    {
        private readonly Buffer<NavPoint> points = new();

        /// <summary>A range with no ground in it.</summary>
        public MovementRange()
        {
            NavbakeRange* made;
            Check(navbake_range_new(&made));
            SetHandle((IntPtr)made);
        }

        /// <summary>Its area, seen from above.</summary>
        public double Area
        {
            get
            {
                using var range = Read();
                double result;
                Check(navbake_range_area(range, &result));
                return result;
            }
        }

        /// <summary>How many closed lines its outline has.</summary>
        public int RingCount
        {
            get
            {
                using var range = Read();
                uint result;
                Check(navbake_range_ring_count(range, &result));
                return (int)result;
            }
        }

        /// <summary>One of those lines. The span lasts until the next call.</summary>
        public ReadOnlySpan<NavPoint> Ring(int index)
        {
            using var range = Write();
            nuint count;
            while (true)
            {
                fixed (NavPoint* room = points.Items)
                {
                    var status = navbake_range_ring(range, (uint)index, (NavbakePoint*)room, points.Capacity, &count);
                    if (!points.HasGrown(status, count)) return points.Filled(status, count);
                }
            }
        }

        internal Lease<NavbakeRange> Read() => new(this, false);

        internal Lease<NavbakeRange> Write() => new(this, true);

        private protected override void Free(IntPtr address) => navbake_range_free((NavbakeRange*)address);
    }
}
