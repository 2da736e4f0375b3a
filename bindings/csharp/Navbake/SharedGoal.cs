using System;
using static Navbake.Native;
using static Navbake.Statuses;

namespace Navbake
{
    /// <summary>A goal that many agents of one size head for, and the one search that serves them all.</summary>
    public sealed unsafe class SharedGoal : NativeHandle
    {
        /// <summary>A goal that nobody has asked the way to yet.</summary>
        public SharedGoal(NavPoint point)
        {
            NavbakeSharedGoal* made;
            Check(navbake_shared_goal_new(point.Raw, &made));
            SetHandle((IntPtr)made);
        }

        /// <summary>Moves it, and keeps its memory.</summary>
        public void MoveTo(NavPoint point)
        {
            using var goal = Write();
            Check(navbake_shared_goal_move(goal, point.Raw));
        }

        internal Lease<NavbakeSharedGoal> Write() => new(this, true);

        private protected override void Free(IntPtr address) => navbake_shared_goal_free((NavbakeSharedGoal*)address);
    }
}
