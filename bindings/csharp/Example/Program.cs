// Bakes a village, builds in it and walks a crowd through it. It prints the same as village.rs in crates/capi.

using System;
using Navbake;

using var level = new Level();
level.Add(Shape.Ground(Shape.Rectangle(0, 0, 40, 20)));
level.Add(Shape.Solid(Shape.Rectangle(19, 0, 21, 16)));
using var world = new World(level, new BakeOptions { Radius = 0.4 });
using var before = world.Snapshot();
using var query = new Query(before);
PrintPath("baked");

world.Batch(() =>
{
    world.Add(Shape.Solid(Shape.Rectangle(8, 3, 12, 8), "farm"));
    world.Add(Shape.Ground(Shape.Rectangle(18, 6, 22, 9), "breach"));
});
// A snapshot never changes, so the query needs a new one after the edits.
using var after = world.Snapshot();
query.SetNav(after);
PrintPath("edited");

using var crowd = new Crowd(after);
for (int y = 2; y <= 16; y += 2)
{
    ulong id = crowd.Add(new NavPoint(2, y), new CrowdSettings(radius: 0.4, speed: 2));
    crowd.SetGoal(id, new NavPoint(38, 18 - y));
}
for (int tick = 1; tick <= 1200; tick++)
{
    crowd.Tick(1.0 / 30);
    while (crowd.TryNextEvent(out var news))
    {
        if (news.Kind != CrowdEventKind.Arrived) continue;
        Console.WriteLine($"tick {tick}: agent {crowd.Agent(news.Agent).Index} has arrived");
    }
}
foreach (var agent in crowd.Agents())
{
    Console.WriteLine($"agent {agent.Index} is at {agent.Position.X:F6} {agent.Position.Y:F6}");
}

void PrintPath(string when)
{
    var points = query.FindPath(new NavPoint(2, 5), new NavPoint(38, 5), out double length);
    Console.WriteLine($"{when}: {points.Length} points, {length:F6} long");
}
