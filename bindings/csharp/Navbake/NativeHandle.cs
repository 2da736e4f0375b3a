using System;
using System.Runtime.InteropServices;
using System.Threading;

namespace Navbake
{
    /// <summary>
    /// Something that the native library owns. Dispose of it when you are done, or the garbage collector will.
    /// Handles may be disposed of in any order. A call that would race with another thread's throws <see
    /// cref="InvalidOperationException"/>.
    /// </summary>
    public abstract class NativeHandle : SafeHandle
    {
        private const int Writing = -1;

        // How many calls are reading it, or Writing.
        private int users;

        private protected NativeHandle() : base(IntPtr.Zero, ownsHandle: true) { }

        /// <inheritdoc/>
        public sealed override bool IsInvalid => handle == IntPtr.Zero;

        /// <inheritdoc/>
        protected sealed override bool ReleaseHandle()
        {
            Free(handle);
            return true;
        }

        private protected abstract void Free(IntPtr address);

        internal IntPtr Enter(bool writes)
        {
            bool isHeld = false;
            DangerousAddRef(ref isHeld);
            if (!(writes ? Interlocked.CompareExchange(ref users, Writing, 0) == 0 : TryAddReader())) RefuseRace();
            return handle;
        }

        internal void Leave(bool writes)
        {
            if (writes) Volatile.Write(ref users, 0);
            else Interlocked.Decrement(ref users);
            DangerousRelease();
        }

        private bool TryAddReader()
        {
            for (int seen = users; seen != Writing; seen = Volatile.Read(ref users))
            {
                if (Interlocked.CompareExchange(ref users, seen + 1, seen) == seen) return true;
            }
            return false;
        }

        private void RefuseRace()
        {
            DangerousRelease();
            string name = GetType().Name;
            throw new InvalidOperationException($"another call is using this {name}; give each thread its own");
        }
    }

    /// <summary>
    /// A handle's address, which no thread can free or race for until this is disposed of. The default one is null.
    /// </summary>
    internal readonly unsafe ref struct Lease<T> where T : unmanaged
    {
        private readonly NativeHandle? owner;
        private readonly T* address;
        private readonly bool writes;

        public Lease(NativeHandle owner, bool writes)
        {
            address = (T*)owner.Enter(writes);
            this.owner = owner;
            this.writes = writes;
        }

        public static implicit operator T*(Lease<T> lease) => lease.address;

        public void Dispose() => owner?.Leave(writes);
    }
}
