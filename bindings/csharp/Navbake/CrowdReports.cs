using System.Runtime.InteropServices;
using static Navbake.Native;

namespace Navbake
{
    /// <summary>An agent or a body, as the last tick left it.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct CrowdAgent
    {
        private readonly NavbakeCrowdAgent raw;

        internal CrowdAgent(NavbakeCrowdAgent raw) => this.raw = raw;

        /// <summary>Its id, which is never 0.</summary>
        public ulong Id => raw.id;

        /// <summary>A small number for the game's own arrays. A removed agent's is used again.</summary>
        public int Index => (int)raw.index;

        /// <summary>Where it is.</summary>
        public NavPoint Position => new(raw.position);

        /// <summary>The level velocity that took it straight to there.</summary>
        public NavPoint Velocity => new(raw.velocity);

        /// <summary>The level direction that it faces.</summary>
        public NavPoint Facing => new(raw.facing);

        /// <summary>What it is doing.</summary>
        public AgentState State => (AgentState)raw.state;
    }

    /// <summary>What happened to an agent.</summary>
    public enum CrowdEventKind : uint
    {
        /// <summary>Nothing.</summary>
        None = NAVBAKE_EVENT_NONE,
        /// <summary>It is at its goal, or among those who have gathered there.</summary>
        Arrived = NAVBAKE_EVENT_ARRIVED,
        /// <summary>It has got no nearer for three seconds. It keeps trying.</summary>
        Blocked = NAVBAKE_EVENT_BLOCKED,
        /// <summary>It has come to a link. Move it across, and call FinishLink.</summary>
        ReachedLink = NAVBAKE_EVENT_REACHED_LINK,
        /// <summary>It cannot get there. It tries again when the level changes.</summary>
        NoPath = NAVBAKE_EVENT_NO_PATH,
        /// <summary>The agent that it followed has been removed.</summary>
        GoalRemoved = NAVBAKE_EVENT_GOAL_REMOVED,
    }

    /// <summary>Something that happened to an agent in the last tick.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct CrowdEvent
    {
        private readonly NavbakeCrowdEvent raw;

        internal CrowdEvent(NavbakeCrowdEvent raw) => this.raw = raw;

        /// <summary>The agent's id.</summary>
        public ulong Agent => raw.agent;

        /// <summary>What happened.</summary>
        public CrowdEventKind Kind => (CrowdEventKind)raw.kind;

        /// <summary>Why it has no path.</summary>
        public Outcome Outcome => (Outcome)raw.reason;

        /// <summary>The link that it has reached.</summary>
        public Crossing? Link => raw.link == NAVBAKE_NO_ID ? null : new Crossing(raw.link, raw.from, raw.to);
    }
}
