using System;
using static Navbake.Native;
using static Navbake.Statuses;

namespace Navbake
{
    /// <summary>How to order the places that an agent visits.</summary>
    public enum VisitOrder : uint
    {
        /// <summary>As they were given.</summary>
        Given = NAVBAKE_ORDER_GIVEN,
        /// <summary>Always on to the nearest on foot.</summary>
        Nearest = NAVBAKE_ORDER_NEAREST,
        /// <summary>The cheapest way that visits most: exact for up to 12, and near it for up to 2,000.</summary>
        Best = NAVBAKE_ORDER_BEST,
    }

    /// <summary>Collects resources. One vanishes as soon as the agent's disc covers it, also in passing.</summary>
    public sealed unsafe class Gatherer : NativeHandle
    {
        private readonly Buffer<int> collected = new(), unreachable = new();

        /// <summary>A gatherer that moves as a navigator does, of which it takes a copy.</summary>
        public Gatherer(Navigator navigator, ReadOnlySpan<NavPoint> resources, VisitOrder order = VisitOrder.Nearest)
        {
            using var walker = NotNull(navigator, nameof(navigator)).Read();
            NavbakeGatherer* made;
            fixed (NavPoint* points = resources)
            {
                Check(navbake_gatherer_new(walker, (NavbakePoint*)points, (nuint)resources.Length, (uint)order, &made));
            }
            SetHandle((IntPtr)made);
        }

        /// <summary>What it is doing. It has arrived when no resource is left.</summary>
        public AgentState State
        {
            get
            {
                using var gatherer = Read();
                uint result;
                Check(navbake_gatherer_state(gatherer, &result));
                return (AgentState)result;
            }
        }

        /// <summary>The link that it waits at, in <see cref="AgentState.OnLink"/>.</summary>
        public Crossing? Link
        {
            get
            {
                using var gatherer = Read();
                uint link;
                NavbakePoint from, to;
                var outcome = OutcomeOf(navbake_gatherer_link(gatherer, &link, &from, &to));
                return outcome == Outcome.Ok ? new Crossing(link, from, to) : null;
            }
        }

        /// <summary>Changes its speed.</summary>
        public void SetSpeed(double speed)
        {
            using var gatherer = Write();
            Check(navbake_gatherer_set_speed(gatherer, speed));
        }

        /// <summary>Tells it that the game has moved the agent across its link.</summary>
        public void FinishLink()
        {
            using var gatherer = Write();
            Check(navbake_gatherer_finish_link(gatherer));
        }

        /// <summary>Moves the agent on, and gives where to put it.</summary>
        public NavPoint Tick(Query query, NavPoint position, double seconds)
        {
            using var gatherer = Write();
            using var asked = NotNull(query, nameof(query)).Write();
            NavbakePoint result;
            Check(navbake_gatherer_tick(gatherer, asked, position.Raw, seconds, &result));
            return new(result);
        }

        /// <summary>The indices of the resources that it has collected, in that order.</summary>
        public ReadOnlySpan<int> Collected()
        {
            using var gatherer = Write();
            nuint count;
            while (true)
            {
                fixed (int* room = collected.Items)
                {
                    var status = navbake_gatherer_collected(gatherer, (uint*)room, collected.Capacity, &count);
                    if (!collected.HasGrown(status, count)) return collected.Filled(status, count);
                }
            }
        }

        /// <summary>The indices of those that it has given up on.</summary>
        public ReadOnlySpan<int> Unreachable()
        {
            using var gatherer = Write();
            nuint count;
            while (true)
            {
                fixed (int* room = unreachable.Items)
                {
                    var status = navbake_gatherer_unreachable(gatherer, (uint*)room, unreachable.Capacity, &count);
                    if (!unreachable.HasGrown(status, count)) return unreachable.Filled(status, count);
                }
            }
        }

        internal Lease<NavbakeGatherer> Read() => new(this, false);

        internal Lease<NavbakeGatherer> Write() => new(this, true);

        private protected override void Free(IntPtr address) => navbake_gatherer_free((NavbakeGatherer*)address);
    }
}
