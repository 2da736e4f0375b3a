using System;
using System.IO;
using System.Threading;
using static Navbake.Tests.Expect;
using static Navbake.Tests.Scenes;

namespace Navbake.Tests
{
    internal static class BakingTests
    {
        public static void ShapesMakeTheLevelThatJsonDoes()
        {
            using var level = new Level();
            level.Add(Shape.Ground(Shape.Rectangle(0, 0, 9, 9)).WithHole(Shape.Rectangle(1, 1, 2, 2)));
            level.Add(Shape.SeeThrough(Shape.Rectangle(3, 3, 4, 4)));
            level.Add(Shape.Fence(new NavPoint[] { new(5, 0), new(5, 4) }));
            level.Add(Shape.Waypoints(new NavPoint[] { new(6, 8) }));
            using var expected = Level.FromJson(@"{
                ""boundary"": {""outer"": [[0,0],[9,0],[9,9],[0,9]], ""holes"": [[[1,1],[2,1],[2,2],[1,2]]]},
                ""see_through"": [[[3,3],[4,3],[4,4],[3,4]]], ""fences"": [[[5,0],[5,4]]], ""waypoints"": [[6,8]]}");
            Equal(expected.ToJson(), level.ToJson());
        }

        public static void GridsAndTerrainRunRowByRow()
        {
            var grid = new Level();
            grid.AddGrid(new[] { true, false, true, true, true, true }, columns: 3, cellSize: 2);
            Near(2 + 2 * Math.Sqrt(2), Cost(Bake(grid), new(1, 1), new(5, 1)));

            var hill = new Level(Frame.Model);
            Throws<ArgumentException>("whole rows", () => hill.AddTerrain(new float[5], 3, default, new(1, 1, 1)));
            hill.AddTerrain(new float[] { 0, 1, 0, 0, 1, 0 }, 3, new(0, 5, 0), new(10, 2, 8));
            using var query = new Query(Bake(hill));
            using var path = new NavPath();
            Near(6, query.HeightAt(new(5, 0, 7)));
            True(query.TryFindPath(new(1, 5, 1), new NavPoint(19, 5, 1), path) && query.TryDrape(path));
            Near(7, path.Points()[1].Y);
        }

        public static void EachAgentHasItsOwnMeasures()
        {
            var level = new Level(Frame.Model);
            level.Add(Cuboid(new(0, -1, 0), 20, 1, 10));
            level.Add(Cuboid(new(10, 0, 0), 10, 0.6, 10));
            var options = new BakeOptions { Radius = 0.25, Climb = 0.7, Table = "dense", Threads = 1 };
            options.Agents.Add(("ogre", new AgentSize()));
            options.Agents.Add(("rat", new AgentSize { Radius = 0.125, Climb = 0.1 }));
            using var nav = Bake(level, options);
            using var query = new Query(nav);
            Equal((0.25, 0.125), (nav.AgentRadius(0), nav.AgentRadius(1)));
            Near(16, query.Cost(new(2, 0, 5), new(18, 0.6, 5)));
            query.SetAgent(nav.Find(Kind.Agent, "rat"));
            True(!query.IsReachable(new(2, 0, 5), new(18, 0.6, 5)));
            Equal(Outcome.Unreachable, query.Outcome);
        }

        public static void ABakeReportsWarnsAndSaves()
        {
            using var level = Field(Shape.Door(Shape.Rectangle(50, 0, 51, 1), "far"));
            double last = 0;
            using var baked = level.Bake(progress: new Listener(done => last = done));
            Equal(1, last);
            True(baked.Warnings() is { Length: 1 } warnings && warnings[0].Contains("\"far\""));
            Near(16, Cost(Nav.Load(baked.Save()), West, East));
        }

        public static void ABakeIsCancelledByATokenOrAnException()
        {
            using var level = Field();
            Throws<OperationCanceledException>("", () => level.Bake(cancellation: new CancellationToken(true)));
            var thrower = new Listener(_ => throw new TimeoutException("mine"));
            Throws<TimeoutException>("mine", () => level.Bake(null, thrower));
        }

        public static void ALevelCannotChangeWhileItIsBaked()
        {
            using var level = Field();
            var meddler = new Listener(_ => level.Add(Shape.Solid(Box)));
            Throws<InvalidOperationException>("another call", () => level.Bake(null, meddler));
        }

        public static void AHandleThatIsDisposedOfDuringACallLastsUntilItsEnd()
        {
            using var level = Field();
            using var baked = level.Bake(null, new Listener(_ =>
            {
                level.Dispose();
                True(!level.IsClosed);
            }));
            Throws<ObjectDisposedException>("", () => level.ToJson());
        }

        public static void BadInputIsTheUsualException()
        {
            Throws<LevelException>("bounds", () => Level.FromJson(@"{""bounds"": 1}"));
            Throws<LevelException>("fits nowhere", () => Field().Bake(new BakeOptions { Radius = 6 }));
            Throws<ArgumentException>("finite", () => Field().Bake(new BakeOptions { Radius = -1 }));
            Throws<ArgumentException>("portals", () => Field().Bake(new BakeOptions { Network = "oak" }));
            Throws<ArgumentException>("`floor`", () => Field(Shape.Solid(Box).OnFloor(-1)));
            Throws<ArgumentException>("zero", () => Shape.Door(Box, "a\0b"));
            Throws<ArgumentException>("vertex 3", () => new Level().Add(new TriangleMesh(new float[9], CubeIndices)));
            Throws<ArgumentNullException>("nav", () => _ = new Query(null!));
            Throws<InvalidDataException>("not a .nav file", () => Nav.Load(new byte[64]));
        }

        private sealed class Listener : IProgress<double>
        {
            private readonly Action<double> action;

            public Listener(Action<double> action) => this.action = action;

            public void Report(double value) => action(value);
        }
    }
}
