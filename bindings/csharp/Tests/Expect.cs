using System;

namespace Navbake.Tests
{
    internal static class Expect
    {
        public static void True(bool claim) => Equal(true, claim);

        public static void Equal<T>(T expected, T found)
        {
            if (!Equals(expected, found)) throw new InvalidOperationException($"expected {expected}, found {found}");
        }

        public static void Near(double expected, double? found, double tolerance = 1e-3)
        {
            if (!(Math.Abs(expected - (found ?? double.NaN)) <= tolerance)) Equal(expected, found);
        }

        public static void Throws<T>(string words, Action action) where T : Exception
        {
            try
            {
                action();
            }
            catch (T thrown) when (thrown.Message.Contains(words, StringComparison.Ordinal))
            {
                return;
            }
            throw new InvalidOperationException($"expected a {typeof(T).Name}");
        }
    }
}
