using System;
using static Navbake.Native;
using static Navbake.Statuses;

namespace Navbake
{
    /// <summary>
    /// Area costs, doors and links for one kind of agent. For what it names it overrules the query's overlay.
    /// </summary>
    public sealed unsafe class Filter : NativeHandle
    {
        /// <summary>A filter that changes nothing.</summary>
        public Filter()
        {
            NavbakeFilter* made;
            Check(navbake_filter_new(&made));
            SetHandle((IntPtr)made);
        }

        /// <summary>Gives an area a cost for each unit of length. An infinite one forbids it.</summary>
        public void SetAreaCost(int area, double cost)
        {
            using var filter = Write();
            Check(navbake_filter_set_area_cost(filter, (uint)area, cost));
        }

        /// <summary>
        /// Lets the agent through a door even if it is closed, or keeps it out even if it is open.
        /// </summary>
        public void SetDoorUsable(int door, bool isUsable)
        {
            using var filter = Write();
            Check(navbake_filter_set_door_usable(filter, (uint)door, isUsable));
        }

        /// <summary>Lets the agent take a link even if it is off, or keeps it off one that is on.</summary>
        public void SetLinkUsable(int link, bool isUsable)
        {
            using var filter = Write();
            Check(navbake_filter_set_link_usable(filter, (uint)link, isUsable));
        }

        internal Lease<NavbakeFilter> Read() => new(this, false);

        internal Lease<NavbakeFilter> Write() => new(this, true);

        private protected override void Free(IntPtr address) => navbake_filter_free((NavbakeFilter*)address);
    }
}
