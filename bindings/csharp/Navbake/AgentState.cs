using static Navbake.Native;

namespace Navbake
{
    /// <summary>What an agent is doing.</summary>
    public enum AgentState : uint
    {
        /// <summary>It has nowhere to go.</summary>
        Idle = NAVBAKE_STATE_IDLE,
        /// <summary>It has a goal but no path yet.</summary>
        Planning = NAVBAKE_STATE_PLANNING,
        /// <summary>It is on its way.</summary>
        Moving = NAVBAKE_STATE_MOVING,
        /// <summary>It waits at a link. Move it across, and call FinishLink.</summary>
        OnLink = NAVBAKE_STATE_ON_LINK,
        /// <summary>It is at its goal.</summary>
        Arrived = NAVBAKE_STATE_ARRIVED,
        /// <summary>It cannot get there. It tries again when it is moved or the level changes.</summary>
        NoPath = NAVBAKE_STATE_NO_PATH,
        /// <summary>In a crowd: it waits for its turn at a narrow passage or a link.</summary>
        Waiting = NAVBAKE_STATE_WAITING,
        /// <summary>In a crowd: it has got no nearer for some seconds. It keeps trying.</summary>
        Blocked = NAVBAKE_STATE_BLOCKED,
    }

    /// <summary>A link, in the direction in which an agent takes it.</summary>
    public readonly struct Crossing
    {
        internal Crossing(uint link, NavbakePoint from, NavbakePoint to) =>
            (Link, From, To) = ((int)link, new(from), new(to));

        /// <summary>The link's id.</summary>
        public int Link { get; }

        /// <summary>Where the agent enters it.</summary>
        public NavPoint From { get; }

        /// <summary>Where it should come out.</summary>
        public NavPoint To { get; }
    }
}
