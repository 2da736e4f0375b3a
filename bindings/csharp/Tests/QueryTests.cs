using System;
using System.Collections.Generic;
using static Navbake.Tests.Expect;
using static Navbake.Tests.Scenes;

namespace Navbake.Tests
{
    internal static class QueryTests
    {
        public static void TheCatalogIsTheLevels()
        {
            using Nav nav = Yard(), rooms = Rooms();
            Equal((1, "gäte", 0), (nav.Count(Kind.Door), nav.Name(Kind.Door, 0), nav.Find(Kind.Door, "gäte")));
            Equal((West, Frame.Plan, false), (nav.Marker(0), nav.Frame, nav.HasHeights));
            Equal((new NavPoint(9, 5), new NavPoint(11, 5), 1.0, true), rooms.Link(0));
            True(nav.Checksum != rooms.Checksum && nav.Triangles().Length >= 24);
            Throws<KeyNotFoundException>("vault", () => nav.Find(Kind.Door, "vault"));
        }

        public static void APathGoesRoundTheBox()
        {
            using var query = new Query(Yard());
            using var path = new NavPath();
            var points = query.FindPath(West, East, out double length).ToArray();
            True(query.TryFindPath(West, East, path) && path.Points().SequenceEqual(points));
            Equal((4, length, -1), (points.Length, path.Length, path.StepLinks()[0]));
            Near(UnderTheBox, length);
            Equal(points[1], query.NextWaypoint(West, East));
            True(query.TryFindPartialPath(West, InTheBox, path) && path.IsPartial);
            True(query.TryFindPath(West, new SharedGoal(East), path));
            Near(UnderTheBox, path.Cost);
        }

        public static void APathOfManyPointsIsWhole()
        {
            var level = Field();
            for (int tooth = 1; tooth < 100; tooth++)
            {
                var (x, side) = (0.2 * tooth, tooth % 2);
                level.Add(Shape.Wall(new NavPoint[] { new(x, 10 * side), new(x, 6 - 2 * side) }));
            }
            using var query = new Query(Bake(level));
            Equal(2, query.FindPath(new(0.1, 1), new(0.1, 2), out _).Length);
            var points = query.FindPath(new(0.1, 5), new(19.9, 5), out _);
            True(points.Length > 100);
            Near(19.9, points[^1].X);
        }

        public static void NoAnswerIsAnOutcomeAndABadArgumentAnException()
        {
            using var query = new Query(Yard());
            True(query.FindPath(West, InTheBox, out double length).IsEmpty && double.IsInfinity(length));
            Equal(Outcome.GoalOffMesh, query.Outcome);
            Equal((null, Outcome.StartOffMesh), (query.Cost(InTheBox, West), query.Outcome));
            Equal((null, Outcome.NotFound), (query.StraightCost(West, East), query.Outcome));
            Throws<ArgumentException>("`to` is not finite", () => query.Cost(West, new(double.NaN, 0)));
            Throws<ArgumentException>("needs 1", () => query.Costs(West, new[] { East }, new double[2]));
            query.SetSnap(3);
            Near(3, query.Locate(new(10, 4))?.Y);
        }

        public static void StraightWalksStopAtTheBox()
        {
            using var query = new Query(Yard());
            True(!query.HasClearShot(West, East) && query.Raycast(West, new(3, 5)) is null);
            Near(6, query.Raycast(West, East)?.Distance);
            Equal(0, query.Raycast(InTheBox, East)?.Distance);
            Near(8, query.Slide(West, East)?.X);
            Near(3, query.Nearest(new(10, 4))?.Y);
            Equal((0, null), (query.AreaAt(new(10, 9)), query.AreaAt(West)));
            True(query.IsReachable(query.RandomPoint(1)!.Value, query.RandomReachablePoint(West, 2)!.Value));
        }

        public static void BatchesGiveWhatSingleCallsDo()
        {
            using var query = new Query(Yard());
            NavPoint[] starts = { InTheBox, West }, goals = { West, East };
            var (trips, costs) = (new Trip[2], new double[4]);
            var points = query.FindPaths(starts, goals, trips).ToArray();
            True(query.FindPath(West, East, out double length).SequenceEqual(points[trips[1].Points]));
            Equal((Outcome.StartOffMesh, length), (trips[0].Outcome, trips[1].Length));
            query.CostMatrix(starts, goals, costs);
            Equal((double.PositiveInfinity, 0.0, length), (costs[1], costs[2], costs[3]));
            query.TripCosts(starts, goals, costs.AsSpan(0, 2));
            Equal((double.PositiveInfinity, length), (costs[0], costs[1]));
            Equal((1, 0.0), query.NearestGoal(East, goals));
        }

        public static void OverlaysAndFiltersChangeTheWay()
        {
            using var nav = Yard();
            using var overlay = new Overlay(nav);
            using var query = new Query(nav);
            using var thief = new Filter();
            query.SetOverlay(overlay);
            overlay.SetDoorOpen(0, false);
            Near(OverTheBox, query.Cost(West, East));
            overlay.SetAreaCost(0, double.PositiveInfinity);
            Equal(null, query.Cost(West, East));
            thief.SetDoorUsable(0, true);
            query.SetFilter(thief);
            Near(UnderTheBox, query.Cost(West, East));

            ulong crate = overlay.AddObstacle(Shape.Rectangle(1, 4, 3, 6));
            Equal(null, query.Locate(West));
            overlay.MoveObstacle(crate, new(15, 1), 0.5);
            Equal(West, query.Locate(West));
            using var restored = Overlay.Restore(nav, overlay.Clone().Save());
            Equal((false, crate), (restored.IsDoorOpen(0), restored.Obstacles()[0]));
            restored.RemoveObstacle(crate);
            Throws<KeyNotFoundException>("removed", () => restored.RemoveObstacle(crate));
        }

        public static void TheSurroundingsAreMeasured()
        {
            using var query = new Query(Yard());
            using var range = new MovementRange();
            using var path = new NavPath();
            True(query.TryFindRange(West, 1, range) && range.RingCount == 1 && range.Ring(0).Length > 8);
            Near(Math.PI, range.Area);
            True(query.CostIn(range, query.RandomPointIn(range, 1)!.Value) <= 1 && query.CostIn(range, East) is null);
            Equal(new NavPoint(1, 0), query.NearestWall(West)?.Normal);
            Near(2, query.WallsWithin(West, 2.5)[0].Distance);

            var cone = Sight.AllRound.WithRange(2).WithCone(new(0, 1), Math.PI / 2);
            True(query.View(West, cone, out var eye, out double area).Length > 3 && eye == West);
            Near(Math.PI, area, 0.01);
            True(query.HasLineOfSight(West, new(2, 6), cone) && !query.HasLineOfSight(West, new(2, 4), cone));
            True(query.Cover(new(13, 1), new[] { West }, 5)?.Cost > 0);
            Equal(0, query.Cover(new(13, 1), new[] { West }, 5, new[] { cone })?.Cost);
            Near(17, query.Flee(new(15, 5), new[] { West }, 2)?.X, 0.01);
            True(query.TryFindPathToWithin(West, InTheBox, 3, path));
            Near(5, path.Length);
        }

        public static void WarmQueriesAndTicksMakeNoGarbage()
        {
            using Nav nav = Yard(), rooms = Rooms();
            var (query, path, range, overlay) = (new Query(nav), new NavPath(), new MovementRange(), new Overlay(nav));
            var (navigator, crowd) = (new Navigator(nav, 1), new Crowd(rooms));
            var (ends, trips, costs) = (new[] { West, East }, new Trip[2], new double[2]);
            var gatherer = new Gatherer(navigator, ends);
            ulong agent = crowd.Add(West, new CrowdSettings(0.5, 1)), crate = overlay.AddObstacle(East, 0.5);
            long Garbage()
            {
                long before = GC.GetAllocatedBytesForCurrentThread();
                _ = query.FindPath(West, East, out _).Length + query.FindPath(West, InTheBox, out _).Length;
                _ = query.TryFindPath(West, East, path) && path.Points().Length + path.StepLinks().Length > path.Length;
                _ = (query.Cost(West, East), query.Raycast(West, East), query.Locate(West), query.NearestWall(West));
                _ = query.TryFindRange(West, 3, range) && range.Ring(0).Length > query.WallsWithin(West, 9).Length;
                _ = query.View(West, Sight.AllRound, out _, out _).Length + query.FindPaths(ends, ends, trips).Length;
                _ = (query.Cover(West, ends, 9), query.Flee(West, ends, 9), query.NearestGoal(West, ends));
                query.Costs(West, ends, costs);
                overlay.MoveObstacle(crate, West, 0.5);
                navigator.SetDestination(East);
                _ = (navigator.Tick(query, West, 0.1), navigator.Waypoints().Length, navigator.State, navigator.Link);
                _ = (gatherer.Tick(query, West, 0.1), gatherer.Collected().Length);
                crowd.SetGoal(agent, East);
                crowd.Tick(0.1);
                _ = (crowd.Agents().Length, crowd.Agent(agent).Position, crowd.TryNextEvent(out _));
                return GC.GetAllocatedBytesForCurrentThread() - before;
            }
            True(Garbage() > 0);
            for (int frame = 0; frame < 20; frame++) Equal(0, Garbage());
        }

        public static void AQueryKeepsItsLevelAliveThroughACollection()
        {
            using var query = new Query(Yard());
            GC.Collect();
            GC.WaitForPendingFinalizers();
            Near(UnderTheBox, query.Cost(West, East));
            query.Dispose();
            Throws<ObjectDisposedException>("", () => query.Cost(West, East));
        }
    }
}
