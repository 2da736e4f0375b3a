using System;
using System.Runtime.InteropServices;
using static Navbake.Native;
using static Navbake.Statuses;

namespace Navbake
{
    /// <summary>A straight piece of the border of where the agent's centre can be.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Wall
    {
        private readonly NavbakeWall raw;

        internal Wall(NavbakeWall raw) => this.raw = raw;

        /// <summary>One end.</summary>
        public NavPoint From => new(raw.from);

        /// <summary>The other end.</summary>
        public NavPoint To => new(raw.to);

        /// <summary>The direction in which it faces.</summary>
        public NavPoint Normal => new(raw.normal);

        /// <summary>Its point that is nearest to the one that was asked about.</summary>
        public NavPoint Nearest => new(raw.nearest);

        /// <summary>How far away that is.</summary>
        public double Distance => raw.distance;
    }

    public sealed unsafe partial class Query
    {
        private readonly Buffer<Wall> walls = new();

        /// <summary>
        /// Fills a range with the ground that can be reached for at most a cost, which may be infinite.
        /// </summary>
        public bool TryFindRange(NavPoint from, double cost, MovementRange range)
        {
            using var query = Write();
            using var found = NotNull(range, nameof(range)).Write();
            return Answers(navbake_query_range(query, from.Raw, cost, found));
        }

        /// <summary>The cost of reaching a point, if it is in a range. The point is not snapped.</summary>
        public double? CostIn(MovementRange range, NavPoint point)
        {
            using var query = Write();
            using var ground = NotNull(range, nameof(range)).Read();
            double cost;
            return Answers(navbake_query_cost_in(query, ground, point.Raw, &cost))
                && Answers(cost < 0 ? NavbakeStatus.NotFound : NavbakeStatus.Ok) ? cost : null;
        }

        /// <summary>A point of a range, with the same chance for every part of it.</summary>
        public NavPoint? RandomPointIn(MovementRange range, ulong seed)
        {
            using var query = Write();
            using var ground = NotNull(range, nameof(range)).Read();
            NavbakePoint result;
            return Answers(navbake_query_random_point_in(query, ground, seed, &result)) ? new NavPoint(result) : null;
        }

        /// <summary>
        /// The nearest wall within a distance. Closed doors, obstacles and forbidden areas count.
        /// </summary>
        public Wall? NearestWall(NavPoint point, double distance = double.PositiveInfinity)
        {
            using var query = Write();
            NavbakeWall result;
            return Answers(navbake_query_nearest_wall(query, point.Raw, distance, &result)) ? new Wall(result) : null;
        }

        /// <summary>All the walls within a distance.</summary>
        public ReadOnlySpan<Wall> WallsWithin(NavPoint point, double distance)
        {
            using var query = Write();
            nuint count;
            NavbakeStatus status;
            do
            {
                fixed (Wall* room = walls.Items)
                {
                    status = navbake_query_walls_within(
                        query, point.Raw, distance, (NavbakeWall*)room, walls.Capacity, &count);
                }
            }
            while (walls.HasGrown(status, count));
            return Answers(status) ? walls.First(count) : default;
        }

        /// <summary>Whether one point sees another. Sight passes gaps that the agent cannot.</summary>
        public bool HasLineOfSight(NavPoint from, NavPoint to, Sight sight)
        {
            using var query = Write();
            bool isSeen;
            return Answers(navbake_query_line_of_sight(query, from.Raw, to.Raw, &sight.Raw, &isSeen)) && isSeen;
        }

        /// <summary>
        /// The polygon that a point sees, and its area. Triangles from the eye to each edge fill it.
        /// </summary>
        public ReadOnlySpan<NavPoint> View(NavPoint from, Sight sight, out NavPoint eye, out double area)
        {
            using var query = Write();
            nuint count;
            var (centre, size) = (from.Raw, 0.0);
            NavbakeStatus status;
            do
            {
                fixed (NavPoint* room = points.Items)
                {
                    status = navbake_query_view(
                        query, from.Raw, &sight.Raw, (NavbakePoint*)room, points.Capacity, &count, &centre, &size);
                }
            }
            while (points.HasGrown(status, count));
            (eye, area) = (new(centre), size);
            return Answers(status) ? points.First(count) : default;
        }

        /// <summary>
        /// The cheapest point within a cost that no watcher sees. With no sights, each watcher sees all round.
        /// </summary>
        public (NavPoint Point, double Cost)? Cover(
            NavPoint from, ReadOnlySpan<NavPoint> watchers, double within, ReadOnlySpan<Sight> sights = default)
        {
            if (!sights.IsEmpty) CheckLength(sights.Length, watchers.Length, nameof(sights));
            using var query = Write();
            NavbakePoint point;
            double cost;
            fixed (NavPoint* eyes = watchers)
            fixed (Sight* looks = sights)
            {
                var count = (nuint)watchers.Length;
                var status = navbake_query_cover(
                    query, from.Raw, (NavbakePoint*)eyes, (NavbakeSight*)looks, count, within, &point, &cost);
                return Answers(status) ? (new NavPoint(point), cost) : null;
            }
        }

        /// <summary>The point within a cost that is furthest from the nearest threat, in a straight line.</summary>
        public NavPoint? Flee(NavPoint from, ReadOnlySpan<NavPoint> threats, double within)
        {
            using var query = Write();
            NavbakePoint point;
            fixed (NavPoint* feared = threats)
            {
                var count = (nuint)threats.Length;
                var status = navbake_query_flee(query, from.Raw, (NavbakePoint*)feared, count, within, &point);
                return Answers(status) ? new NavPoint(point) : null;
            }
        }

        /// <summary>
        /// The cheapest path that ends within a straight distance of a goal, which may be off the mesh.
        /// </summary>
        public bool TryFindPathToWithin(NavPoint from, NavPoint to, double distance, NavPath path)
        {
            using var query = Write();
            using var found = NotNull(path, nameof(path)).Write();
            return Fills(path, found, navbake_query_path_to_within(query, from.Raw, to.Raw, distance, found));
        }

        /// <summary>The cheapest path to a point that sees a goal.</summary>
        public bool TryFindPathToSight(NavPoint from, NavPoint to, Sight sight, NavPath path)
        {
            using var query = Write();
            using var found = NotNull(path, nameof(path)).Write();
            return Fills(path, found, navbake_query_path_to_sight(query, from.Raw, to.Raw, &sight.Raw, found));
        }
    }
}
