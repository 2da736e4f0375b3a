using System;
using System.Text;
using static Navbake.Statuses;

namespace Navbake
{
    /// <summary>An array that calls fill again and again, and that grows when one needs more room.</summary>
    internal sealed class Buffer<T>
    {
        public T[] Items { get; private set; } = Array.Empty<T>();

        public nuint Capacity => (nuint)Items.Length;

        /// <summary>Whether the call must be made again.</summary>
        public bool HasGrown(NavbakeStatus status, nuint needed)
        {
            if (status != NavbakeStatus.TooSmall) return false;
            Reserve(checked((int)needed));
            return true;
        }

        public void Reserve(int count)
        {
            if (count > Items.Length) Items = new T[Math.Max(count, Math.Max(2 * Items.Length, 64))];
        }

        public ReadOnlySpan<T> First(nuint count) => new(Items, 0, (int)count);

        public ReadOnlySpan<T> Filled(NavbakeStatus status, nuint count)
        {
            Check(status);
            return First(count);
        }
    }

    /// <summary>Arrays and text that cross the boundary once.</summary>
    internal static unsafe class Copies
    {
        public delegate NavbakeStatus Filler(void* room, nuint capacity, nuint* count);

        public static T[] Of<T>(Filler fill) where T : unmanaged
        {
            // Another thread can make an overlay larger between two calls.
            for (nuint count = 0; ;)
            {
                var items = new T[count];
                fixed (T* room = items)
                {
                    var status = fill(room, count, &count);
                    if (status == NavbakeStatus.TooSmall) continue;
                    Check(status);
                }
                Array.Resize(ref items, (int)count);
                return items;
            }
        }

        public static string OfText(Filler fill) => Encoding.UTF8.GetString(Of<byte>(fill).AsSpan()[..^1]);

        /// <summary>Text with a zero at its end.</summary>
        public static byte[] Utf8(string? text, string name)
        {
            if (NotNull(text, name).Contains('\0')) throw new ArgumentException("it holds a zero character", name);
            return Encoding.UTF8.GetBytes(text + "\0");
        }
    }
}
