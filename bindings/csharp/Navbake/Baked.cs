using System;
using System.Linq;
using static Navbake.Native;
using static Navbake.Statuses;

namespace Navbake
{
    /// <summary>A baked level, to ask or to write to a file.</summary>
    public sealed unsafe class Baked : NativeHandle
    {
        internal Baked(NavbakeBaked* made) => SetHandle((IntPtr)made);

        /// <summary>The level, for queries. It shares this memory, and may outlive it.</summary>
        public Nav ToNav()
        {
            using var baked = Read();
            NavbakeNav* result;
            Check(navbake_baked_nav(baked, &result));
            return new Nav(result);
        }

        /// <summary>The bytes of its .nav file.</summary>
        public byte[] Save()
        {
            using var baked = Read();
            NavbakeBaked* address = baked;
            return Copies.Of<byte>((room, capacity, size) => navbake_baked_save(address, room, capacity, size));
        }

        /// <summary>What the level's designer should look at.</summary>
        public string[] Warnings()
        {
            using var baked = Read();
            NavbakeBaked* address = baked;
            uint count;
            Check(navbake_baked_warning_count(address, &count));
            string Warning(int index) => Copies.OfText((room, capacity, size) =>
                navbake_baked_warning(address, (uint)index, (byte*)room, capacity, size));
            return Enumerable.Range(0, (int)count).Select(Warning).ToArray();
        }

        internal Lease<NavbakeBaked> Read() => new(this, false);

        private protected override void Free(IntPtr address) => navbake_baked_free((NavbakeBaked*)address);
    }
}
