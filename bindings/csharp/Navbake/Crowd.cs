using System;
using static Navbake.Native;
using static Navbake.Statuses;

namespace Navbake
{
    /// <summary>Agents that walk to their goals and keep clear of each other.</summary>
    public sealed unsafe class Crowd : NativeHandle
    {
        private readonly Buffer<CrowdAgent> agents = new();

        /// <summary>A crowd with nobody in it. It sees later changes to the overlay.</summary>
        public Crowd(Nav nav, Overlay? overlay = null)
        {
            using var level = NotNull(nav, nameof(nav)).Read();
            using var changes = overlay is null ? default : overlay.Read();
            NavbakeCrowd* made;
            Check(navbake_crowd_new(level, changes, &made));
            SetHandle((IntPtr)made);
        }

        private Crowd(NavbakeCrowd* made) => SetHandle((IntPtr)made);

        /// <summary>
        /// A crowd that goes on exactly as the saved one would have. Restore the level and the overlay first.
        /// </summary>
        public static Crowd Restore(Nav nav, Overlay? overlay, ReadOnlySpan<byte> bytes)
        {
            using var level = NotNull(nav, nameof(nav)).Read();
            using var changes = overlay is null ? default : overlay.Read();
            NavbakeCrowd* made;
            fixed (byte* start = bytes) Check(navbake_crowd_restore(level, changes, start, (nuint)bytes.Length, &made));
            return new Crowd(made);
        }

        /// <summary>Everything about it, for a saved game.</summary>
        public byte[] Save()
        {
            using var crowd = Read();
            NavbakeCrowd* address = crowd;
            return Copies.Of<byte>((room, capacity, size) => navbake_crowd_save(address, room, capacity, size));
        }

        /// <summary>Gives it a later snapshot of its world. Its overlay must follow first.</summary>
        public void SetNav(Nav nav)
        {
            using var crowd = Write();
            using var level = NotNull(nav, nameof(nav)).Read();
            Check(navbake_crowd_set_nav(crowd, level));
        }

        /// <summary>
        /// Spreads its ticks over threads of its own, with the same results. 0 is one for each processor.
        /// </summary>
        public void SetThreads(int threads)
        {
            using var crowd = Write();
            Check(navbake_crowd_set_threads(crowd, (uint)threads));
        }

        /// <summary>Lets at most so many agents look for a path in one tick, and at least one.</summary>
        public void SetPlansPerTick(int plans)
        {
            using var crowd = Write();
            Check(navbake_crowd_set_plans_per_tick(crowd, (uint)Math.Max(plans, 1)));
        }

        /// <summary>Adds an idle agent, and gives its id.</summary>
        public ulong Add(NavPoint position, CrowdSettings settings)
        {
            using var crowd = Write();
            ulong result;
            Check(navbake_crowd_add(crowd, position.Raw, &settings.Raw, &result));
            return result;
        }

        /// <summary>Adds a body that only the game moves, such as the player, and gives its id.</summary>
        public ulong AddBody(NavPoint position, CrowdSettings settings)
        {
            using var crowd = Write();
            ulong result;
            Check(navbake_crowd_add_body(crowd, position.Raw, &settings.Raw, &result));
            return result;
        }

        /// <summary>Takes an agent or a body out.</summary>
        public void Remove(ulong agent)
        {
            using var crowd = Write();
            Check(navbake_crowd_remove(crowd, agent));
        }

        /// <summary>Sends an agent to a place. Those who share it gather round it.</summary>
        public void SetGoal(ulong agent, NavPoint goal)
        {
            using var crowd = Write();
            Check(navbake_crowd_set_goal(crowd, agent, goal.Raw));
        }

        /// <summary>Sends an agent after another agent or a body, which it stops beside.</summary>
        public void Follow(ulong agent, ulong leader)
        {
            using var crowd = Write();
            Check(navbake_crowd_follow(crowd, agent, leader));
        }

        /// <summary>Takes an agent's goal away.</summary>
        public void Stop(ulong agent)
        {
            using var crowd = Write();
            Check(navbake_crowd_stop(crowd, agent));
        }

        /// <summary>Says where the game has moved an agent or a body to. An agent keeps its path.</summary>
        public void SetPosition(ulong agent, NavPoint position)
        {
            using var crowd = Write();
            Check(navbake_crowd_set_position(crowd, agent, position.Raw));
        }

        /// <summary>Puts an agent somewhere else, at rest. It keeps its goal.</summary>
        public void Teleport(ulong agent, NavPoint position)
        {
            using var crowd = Write();
            Check(navbake_crowd_teleport(crowd, agent, position.Raw));
        }

        /// <summary>Takes an agent back from the game at the far end of its link.</summary>
        public void FinishLink(ulong agent)
        {
            using var crowd = Write();
            Check(navbake_crowd_finish_link(crowd, agent));
        }

        /// <summary>Turns an agent to face a direction at once.</summary>
        public void SetFacing(ulong agent, NavPoint direction)
        {
            using var crowd = Write();
            Check(navbake_crowd_set_facing(crowd, agent, direction.Raw));
        }

        /// <summary>Gives an agent or a body new settings.</summary>
        public void SetSettings(ulong agent, CrowdSettings settings)
        {
            using var crowd = Write();
            Check(navbake_crowd_set_settings(crowd, agent, &settings.Raw));
        }

        /// <summary>Moves everyone on.</summary>
        public void Tick(double seconds)
        {
            using var crowd = Write();
            Check(navbake_crowd_tick(crowd, seconds));
        }

        /// <summary>One agent or body.</summary>
        public CrowdAgent Agent(ulong agent)
        {
            using var crowd = Read();
            NavbakeCrowdAgent result;
            Check(navbake_crowd_agent(crowd, agent, &result));
            return new(result);
        }

        /// <summary>
        /// All the agents and bodies, in the order of their indices. The span lasts until the next call.
        /// </summary>
        public ReadOnlySpan<CrowdAgent> Agents()
        {
            using var crowd = Write();
            nuint count;
            while (true)
            {
                fixed (CrowdAgent* room = agents.Items)
                {
                    var status = navbake_crowd_agents(crowd, (NavbakeCrowdAgent*)room, agents.Capacity, &count);
                    if (!agents.HasGrown(status, count)) return agents.Filled(status, count);
                }
            }
        }

        /// <summary>Takes the next event of the last tick. The next tick drops those that were not taken.</summary>
        public bool TryNextEvent(out CrowdEvent next)
        {
            using var crowd = Write();
            NavbakeCrowdEvent result;
            Check(navbake_crowd_next_event(crowd, &result));
            next = new(result);
            return next.Kind != CrowdEventKind.None;
        }

        internal Lease<NavbakeCrowd> Read() => new(this, false);

        internal Lease<NavbakeCrowd> Write() => new(this, true);

        private protected override void Free(IntPtr address) => navbake_crowd_free((NavbakeCrowd*)address);
    }
}
