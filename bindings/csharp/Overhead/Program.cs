// C#'s part in crates/capi/benches/overhead.rs, which describes what it reads and prints. It is for Linux.

using System;
using System.Globalization;
using System.IO;
using System.Runtime.InteropServices;
using Navbake;

using var nav = Nav.Load(File.ReadAllBytes(args[0]));
using var query = new Query(nav);
using var path = new NavPath();
var ends = new NavPoint[2 * (int)Number()];
for (int index = 0; index < ends.Length; index++) ends[index] = new NavPoint(Number(), Number(), Number());

while (Console.ReadLine() is string way)
{
    Func<double> pass = way == "0" ? InOneCall : ThroughAHandle;
    pass();
    double start = CpuSeconds(), sum = pass();
    Console.WriteLine(FormattableString.Invariant($"{CpuSeconds() - start:R} {sum:R}"));
}

double InOneCall()
{
    double sum = 0;
    for (int index = 0; index < ends.Length; index += 2)
    {
        sum += query.FindPath(ends[index], ends[index + 1], out double length).Length + length;
    }
    return sum;
}

double ThroughAHandle()
{
    double sum = 0;
    for (int index = 0; index < ends.Length; index += 2)
    {
        if (query.TryFindPath(ends[index], ends[index + 1], path)) sum += path.Points().Length + path.Length;
    }
    return sum;
}

static double Number() => double.Parse(Console.ReadLine()!, CultureInfo.InvariantCulture);

static unsafe double CpuSeconds()
{
    const int ThreadCpuTime = 3;
    long* now = stackalloc long[2];
    return clock_gettime(ThreadCpuTime, now) == 0 ? now[0] + 1e-9 * now[1] : throw new IOException("no clock");

    [DllImport("libc")]
    static extern int clock_gettime(int clock, long* now);
}
