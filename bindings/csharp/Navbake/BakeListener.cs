using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;
using static Navbake.Native;

namespace Navbake
{
    /// <summary>Passes a bake's progress on, and lets no exception into the native library.</summary>
    internal sealed unsafe class BakeListener : IDisposable
    {
        public static readonly navbake_bake_with_progress_progress_delegate Callback = Tell;

        private readonly IProgress<double>? progress;
        private readonly CancellationToken cancellation;
        private GCHandle self;

        public BakeListener(IProgress<double>? progress, CancellationToken cancellation)
        {
            (this.progress, this.cancellation) = (progress, cancellation);
            self = GCHandle.Alloc(this);
        }

        public void* Context => (void*)GCHandle.ToIntPtr(self);

        public ExceptionDispatchInfo? Fault { get; private set; }

        public void Dispose() => self.Free();

        [MonoPInvokeCallback(typeof(navbake_bake_with_progress_progress_delegate))]
        private static int Tell(void* context, double done)
        {
            var listener = (BakeListener)GCHandle.FromIntPtr((IntPtr)context).Target;
            try
            {
                listener.cancellation.ThrowIfCancellationRequested();
                listener.progress?.Report(done);
                return 0;
            }
            catch (Exception fault)
            {
                listener.Fault = ExceptionDispatchInfo.Capture(fault);
                return 1;
            }
        }

        /// <summary>
        /// Ahead-of-time compilers, such as Unity's, know a callback by an attribute of this name.
        /// </summary>
        [AttributeUsage(AttributeTargets.Method)]
        private sealed class MonoPInvokeCallbackAttribute : Attribute
        {
            public MonoPInvokeCallbackAttribute(Type type) => Type = type;

            public Type Type { get; }
        }
    }
}
