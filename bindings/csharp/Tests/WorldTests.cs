using System;
using System.Collections.Generic;
using System.Threading.Tasks;
using static Navbake.Tests.Expect;
using static Navbake.Tests.Scenes;

namespace Navbake.Tests
{
    internal static class WorldTests
    {
        public static void EditsAreMadeMovedSavedAndRemoved()
        {
            using var world = new World(Field());
            world.Add(Shape.Solid(Box, "farm"));
            using var again = World.FromNav(Nav.Load(world.Save()));
            Near(UnderTheBox, Cost(again.Snapshot(), West, East));
            again.Move("farm", new(0, 1));
            Near(4 + 2 * Math.Sqrt(37), Cost(again.Snapshot(), West, East));
            again.Remove("farm");
            Near(16, Cost(again.Snapshot(), West, East));
            again.SetCell(2, 1, isOpen: false, cellSize: 4);
            Near(4 + 2 * Math.Sqrt(37), Cost(again.Snapshot(), West, East));
            Throws<KeyNotFoundException>("farm", () => again.Remove("farm"));
        }

        public static void ABatchThatThrowsMakesNoEdit()
        {
            using var world = new World(Field());
            Throws<ArgumentException>("`name`", () => world.Batch(() =>
            {
                world.Add(Shape.Solid(Box, "farm"));
                world.Add(Shape.Solid(Box));
            }));
            Near(16, Cost(world.Snapshot(), West, East));
            world.Add(Shape.Solid(Box, "farm"));
            Near(UnderTheBox, Cost(world.Snapshot(), West, East));
        }

        public static void AnOverlayFollowsBeforeItsQuery()
        {
            using var world = new World(Field());
            using var overlay = new Overlay(world.Snapshot());
            using var query = new Query(world.Snapshot());
            query.SetOverlay(overlay);
            world.Add(Shape.Door(Box, "gate"));
            using var nav = world.Snapshot();
            Throws<InvalidOperationException>("follow", () => query.SetNav(nav));
            overlay.Follow(nav);
            query.SetNav(nav);
            overlay.SetDoorOpen(0, false);
            Near(UnderTheBox, query.Cost(West, East));
        }

        public static void AnIndexIsBuiltOnAnotherThreadOrInSlices()
        {
            using var world = new World(Field());
            using var stale = world.BeginReindex();
            var work = Task.Run(stale.Run);
            world.Add(Shape.Solid(Box, "farm"));
            work.Wait();
            True(!world.TrySwapIndex(stale));
            using var sliced = world.BeginReindex();
            while (!sliced.RunFor(TimeSpan.FromMilliseconds(5))) { }
            True(world.TrySwapIndex(sliced));
        }

        public static void TilesComeAndGo()
        {
            using var world = World.Endless(new BakeOptions { Radius = 0.5, TileSize = 16 });
            for (int column = 0; column < 3; column++)
            {
                using var meadow = new Level();
                meadow.Add(Shape.Ground(Shape.Rectangle(16 * column, 0, 16 * column + 16, 16)));
                world.LoadTile((column, 0), meadow);
            }
            world.MoveOrigin(new(32, 0));
            Near(44, Cost(world.Snapshot(), West, new(46, 5)));
            world.UnloadTile(world.TileAt(East));
            Equal((2L, 0L), world.Tiles()[1]);
            using var query = new Query(world.Snapshot());
            Equal((null, Outcome.NotLoaded), (query.Cost(West, new(46, 5)), query.Outcome));
        }
    }
}
