using System;
using static Navbake.Native;
using static Navbake.Statuses;

namespace Navbake
{
    /// <summary>How much a navigator improves on the network's own way.</summary>
    public enum Smoothing : uint
    {
        /// <summary>It keeps to the path network.</summary>
        None = NAVBAKE_SMOOTHING_NONE,
        /// <summary>When it plans, it drops the nodes that a clear shot can skip.</summary>
        Shortcut = NAVBAKE_SMOOTHING_SHORTCUT,
        /// <summary>The default: it also heads, each tick, for the furthest point in view.</summary>
        Tick = NAVBAKE_SMOOTHING_TICK,
    }

    /// <summary>Takes one agent that minds nobody to a destination, and plans again when it has to.</summary>
    public sealed unsafe class Navigator : NativeHandle
    {
        private readonly Buffer<NavPoint> points = new();

        /// <summary>An idle navigator, with its speed in the level's units a second.</summary>
        public Navigator(Nav nav, double speed)
        {
            using var level = NotNull(nav, nameof(nav)).Read();
            NavbakeNavigator* made;
            Check(navbake_navigator_new(level, speed, &made));
            SetHandle((IntPtr)made);
        }

        /// <summary>What it is doing.</summary>
        public AgentState State
        {
            get
            {
                using var navigator = Read();
                uint result;
                Check(navbake_navigator_state(navigator, &result));
                return (AgentState)result;
            }
        }

        /// <summary>Why it is in <see cref="AgentState.NoPath"/>.</summary>
        public Outcome Outcome
        {
            get
            {
                using var navigator = Read();
                return OutcomeOf(navbake_navigator_path_status(navigator));
            }
        }

        /// <summary>How far it walked in its last tick, and whether it got a new path or lost its path.</summary>
        public (double Distance, bool HasPathChanged) LastTick
        {
            get
            {
                using var navigator = Read();
                double distance;
                bool hasPathChanged;
                Check(navbake_navigator_last_tick(navigator, &distance, &hasPathChanged));
                return (distance, hasPathChanged);
            }
        }

        /// <summary>The link that it waits at, in <see cref="AgentState.OnLink"/>.</summary>
        public Crossing? Link
        {
            get
            {
                using var navigator = Read();
                uint link;
                NavbakePoint from, to;
                var outcome = OutcomeOf(navbake_navigator_link(navigator, &link, &from, &to));
                return outcome == Outcome.Ok ? new Crossing(link, from, to) : null;
            }
        }

        /// <summary>Sends it somewhere. The same destination again costs nothing.</summary>
        public void SetDestination(NavPoint destination)
        {
            using var navigator = Write();
            Check(navbake_navigator_set_destination(navigator, destination.Raw));
        }

        /// <summary>Changes its speed.</summary>
        public void SetSpeed(double speed)
        {
            using var navigator = Write();
            Check(navbake_navigator_set_speed(navigator, speed));
        }

        /// <summary>Changes how it smooths its paths.</summary>
        public void SetSmoothing(Smoothing smoothing)
        {
            using var navigator = Write();
            Check(navbake_navigator_set_smoothing(navigator, (uint)smoothing));
        }

        /// <summary>
        /// Sets how near is near enough when the game moves the agent, in place of half its radius.
        /// </summary>
        public void SetTolerance(double distance)
        {
            using var navigator = Write();
            Check(navbake_navigator_set_tolerance(navigator, distance));
        }

        /// <summary>From now on it goes as near as it can to a destination that it cannot reach.</summary>
        public void TakePartialPaths()
        {
            using var navigator = Write();
            Check(navbake_navigator_take_partial_paths(navigator));
        }

        /// <summary>Forgets its destination and its path.</summary>
        public void Stop()
        {
            using var navigator = Write();
            Check(navbake_navigator_stop(navigator));
        }

        /// <summary>Tells it that the game has moved the agent across its link.</summary>
        public void FinishLink()
        {
            using var navigator = Write();
            Check(navbake_navigator_finish_link(navigator));
        }

        /// <summary>
        /// Moves the agent on, and gives where to put it. One query serves any number of navigators.
        /// </summary>
        public NavPoint Tick(Query query, NavPoint position, double seconds)
        {
            using var navigator = Write();
            using var asked = NotNull(query, nameof(query)).Write();
            NavbakePoint result;
            Check(navbake_navigator_tick(navigator, asked, position.Raw, seconds, &result));
            return new(result);
        }

        /// <summary>The same for one of many agents that share a goal, which becomes its destination.</summary>
        public NavPoint Tick(Query query, SharedGoal goal, NavPoint position, double seconds)
        {
            using var navigator = Write();
            using var asked = NotNull(query, nameof(query)).Write();
            using var shared = NotNull(goal, nameof(goal)).Write();
            NavbakePoint result;
            Check(navbake_navigator_tick_shared(navigator, asked, shared, position.Raw, seconds, &result));
            return new(result);
        }

        /// <summary>The velocity to give a body that physics or an animation moves.</summary>
        public NavPoint Steer(Query query, NavPoint position, double seconds)
        {
            using var navigator = Write();
            using var asked = NotNull(query, nameof(query)).Write();
            NavbakePoint result;
            Check(navbake_navigator_steer(navigator, asked, position.Raw, seconds, &result));
            return new(result);
        }

        /// <summary>The points of its path that are still ahead. The span lasts until the next call.</summary>
        public ReadOnlySpan<NavPoint> Waypoints()
        {
            using var navigator = Write();
            nuint count;
            while (true)
            {
                fixed (NavPoint* room = points.Items)
                {
                    var status = navbake_navigator_waypoints(navigator, (NavbakePoint*)room, points.Capacity, &count);
                    if (!points.HasGrown(status, count)) return points.Filled(status, count);
                }
            }
        }

        internal Lease<NavbakeNavigator> Read() => new(this, false);

        internal Lease<NavbakeNavigator> Write() => new(this, true);

        private protected override void Free(IntPtr address) => navbake_navigator_free((NavbakeNavigator*)address);
    }
}
