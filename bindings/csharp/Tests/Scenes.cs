using System;

namespace Navbake.Tests
{
    // Small levels whose answers can be worked out on paper.
    internal static class Scenes
    {
        public static readonly NavPoint West = new(2, 5), East = new(18, 5), InTheBox = new(10, 5);
        public static readonly NavPoint[] Box = Shape.Rectangle(8, 3, 12, 8);
        public static readonly double UnderTheBox = 4 + 2 * Math.Sqrt(40), OverTheBox = 4 + 2 * Math.Sqrt(45);

        // The unit cube, with its faces looking outward as they do in glTF and Unity.
        public static readonly float[] CubeVertices =
            { 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 0, 1, 1, 0, 1, 0, 1, 1, 1, 1, 1 };
        public static readonly int[] CubeIndices =
        {
            0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4, 2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5,
        };

        public static Level Field(params Shape[] shapes)
        {
            var level = new Level();
            level.Add(Shape.Ground(Shape.Rectangle(0, 0, 20, 10)));
            Array.ForEach(shapes, level.Add);
            return level;
        }

        // The box, with a gate under it and a lane over it.
        public static Nav Yard() => Bake(Field(
            Shape.Solid(Box),
            Shape.Door(Shape.Rectangle(9, 0, 11, 3), "gäte"),
            Shape.Area(Shape.Rectangle(9, 7, 11, 11), "lane", 1),
            Shape.Marker(West, "spawn")));

        // Two rooms, and a link over the wall between them.
        public static Nav Rooms() => Bake(
            Field(
                Shape.Wall(new NavPoint[] { new(10, 0), new(10, 10) }),
                Shape.Link(new(9, 5), new(11, 5), "stile", cost: 1, isOneWay: true)),
            new BakeOptions { Radius = 0.5 });

        public static TriangleMesh Cuboid(NavPoint corner, double x, double y, double z)
        {
            var mesh = new TriangleMesh(CubeVertices, CubeIndices);
            mesh.Place(corner, new(x, 0, 0), new(0, y, 0), new(0, 0, z));
            return mesh;
        }

        public static Nav Bake(Level level, BakeOptions? options = null)
        {
            using var baked = level.Bake(options);
            level.Dispose();
            return baked.ToNav();
        }

        public static double? Cost(Nav nav, NavPoint from, NavPoint to)
        {
            using var query = new Query(nav);
            return query.Cost(from, to);
        }
    }
}
