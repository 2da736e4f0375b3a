using System;
using static Navbake.Native;
using static Navbake.Statuses;

namespace Navbake
{
    /// <summary>
    /// The work of indexing one state of a world. It may go to another thread while the world is used.
    /// </summary>
    public sealed unsafe class Reindex : NativeHandle
    {
        internal Reindex(NavbakeReindex* made) => SetHandle((IntPtr)made);

        /// <summary>Does all the work that is left.</summary>
        public void Run()
        {
            using var reindex = Write();
            Check(navbake_reindex_run(reindex));
        }

        /// <summary>Works for at most so long, and tells whether it is done.</summary>
        public bool RunFor(TimeSpan budget)
        {
            using var reindex = Write();
            bool result;
            Check(navbake_reindex_run_for(reindex, budget.TotalSeconds, &result));
            return result;
        }

        internal Lease<NavbakeReindex> Read() => new(this, false);

        internal Lease<NavbakeReindex> Write() => new(this, true);

        private protected override void Free(IntPtr address) => navbake_reindex_free((NavbakeReindex*)address);
    }
}
