using System;
using static Navbake.Native;
using static Navbake.Statuses;

namespace Navbake
{
    /// <summary>
    /// Asks a level for paths and other things. Keep one for each thread: it makes no garbage once it is warm. A
    /// question with no answer gives false, null or an empty span, and <see cref="Outcome"/> then tells why. A span
    /// that it gives lasts until it is next asked.
    /// </summary>
    public sealed unsafe partial class Query : NativeHandle
    {
        private readonly Buffer<NavPoint> points = new();

        /// <summary>A query for the level's first agent and the level as it was baked.</summary>
        public Query(Nav nav)
        {
            using var level = NotNull(nav, nameof(nav)).Read();
            NavbakeQuery* made;
            Check(navbake_query_new(level, &made));
            SetHandle((IntPtr)made);
        }

        /// <summary>How the last question ended.</summary>
        public Outcome Outcome { get; private set; }

        /// <summary>Asks another snapshot of a world from now on. Its overlay must follow first.</summary>
        public void SetNav(Nav nav)
        {
            using var query = Write();
            using var level = NotNull(nav, nameof(nav)).Read();
            Check(navbake_query_set_nav(query, level));
        }

        /// <summary>Asks for another size of agent from now on.</summary>
        public void SetAgent(int agent)
        {
            using var query = Write();
            Check(navbake_query_set_agent(query, (uint)agent));
        }

        /// <summary>
        /// Asks about the level as an overlay has it, later changes included, or with null as it was baked.
        /// </summary>
        public void SetOverlay(Overlay? overlay)
        {
            using var query = Write();
            using var changes = overlay is null ? default : overlay.Read();
            Check(navbake_query_set_overlay(query, changes));
        }

        /// <summary>Takes a copy of a filter as it is now, or with null takes it away.</summary>
        public void SetFilter(Filter? filter)
        {
            using var query = Write();
            using var rules = filter is null ? default : filter.Read();
            Check(navbake_query_set_filter(query, rules));
        }

        /// <summary>
        /// Lets an end that is off the mesh move this far, in place of 1.414 times the agent's radius.
        /// </summary>
        public void SetSnap(double distance)
        {
            using var query = Write();
            Check(navbake_query_set_snap(query, distance));
        }

        /// <summary>
        /// Lets a search expand this many nodes and then be <see cref="Outcome.Pending"/>. With null it runs to its
        /// end.
        /// </summary>
        public void SetBudget(int? expansions)
        {
            if (expansions < 0) throw new ArgumentOutOfRangeException(nameof(expansions));
            using var query = Write();
            Check(navbake_query_set_budget(query, (uint?)expansions ?? NAVBAKE_NO_BUDGET));
        }

        internal Lease<NavbakeQuery> Write() => new(this, true);

        private protected override void Free(IntPtr address) => navbake_query_free((NavbakeQuery*)address);

        private bool Answers(NavbakeStatus status) => (Outcome = OutcomeOf(status)) == Outcome.Ok;

        // The length is read while the path is held anyway, which saves a call its own lease.
        private bool Fills(NavPath path, NavbakePath* found, NavbakeStatus status)
        {
            if (!Answers(status)) return false;
            double length;
            Check(navbake_path_length(found, &length));
            path.Length = length;
            return true;
        }
    }
}
