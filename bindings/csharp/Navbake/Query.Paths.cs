using System;
using static Navbake.Native;
using static Navbake.Statuses;

namespace Navbake
{
    /// <summary>Where a straight walk was stopped.</summary>
    public readonly struct Hit
    {
        internal Hit(NavPoint point, NavPoint normal, double distance) =>
            (Point, Normal, Distance) = (point, normal, distance);

        /// <summary>The last walkable point.</summary>
        public NavPoint Point { get; }

        /// <summary>The direction in which the thing that was hit faces.</summary>
        public NavPoint Normal { get; }

        /// <summary>How far the walk got.</summary>
        public double Distance { get; }
    }

    public sealed unsafe partial class Query
    {
        /// <summary>The points of the shortest path, or of the cheapest if the level has areas or links.</summary>
        public ReadOnlySpan<NavPoint> FindPath(NavPoint from, NavPoint to, out double length)
        {
            using var query = Write();
            nuint count;
            double found = double.PositiveInfinity;
            NavbakeStatus status;
            do
            {
                fixed (NavPoint* room = points.Items)
                {
                    status = navbake_query_path_points(
                        query, from.Raw, to.Raw, (NavbakePoint*)room, points.Capacity, &count, &found);
                }
            }
            while (points.HasGrown(status, count));
            length = found;
            return Answers(status) ? points.First(count) : default;
        }

        /// <summary>Fills a path that you keep, which also has its cost and its links.</summary>
        public bool TryFindPath(NavPoint from, NavPoint to, NavPath path)
        {
            using var query = Write();
            using var found = NotNull(path, nameof(path)).Write();
            return Fills(path, found, navbake_query_path(query, from.Raw, to.Raw, found));
        }

        /// <summary>The same, by the search that other starts share.</summary>
        public bool TryFindPath(NavPoint from, SharedGoal goal, NavPath path)
        {
            using var query = Write();
            using var shared = NotNull(goal, nameof(goal)).Write();
            using var found = NotNull(path, nameof(path)).Write();
            return Fills(path, found, navbake_query_path_to_shared(query, from.Raw, shared, found));
        }

        /// <summary>If the goal cannot be reached, a path to the reachable point that is nearest to it.</summary>
        public bool TryFindPartialPath(NavPoint from, NavPoint to, NavPath path)
        {
            using var query = Write();
            using var found = NotNull(path, nameof(path)).Write();
            return Fills(path, found, navbake_query_partial_path(query, from.Raw, to.Raw, found));
        }

        /// <summary>The unsmoothed path: to the nearest node, along the network, and out to the goal.</summary>
        public bool TryFindNetworkPath(NavPoint from, NavPoint to, NavPath path)
        {
            using var query = Write();
            using var found = NotNull(path, nameof(path)).Write();
            return Fills(path, found, navbake_query_network_path(query, from.Raw, to.Raw, found));
        }

        /// <summary>
        /// Adds points to a path that this query found, so that each straight walk lies on the ground.
        /// </summary>
        public bool TryDrape(NavPath path)
        {
            using var query = Write();
            using var found = NotNull(path, nameof(path)).Write();
            return Fills(path, found, navbake_query_drape(query, found));
        }

        /// <summary>The cost of the path, without its points. On ordinary ground that is its length.</summary>
        public double? Cost(NavPoint from, NavPoint to)
        {
            using var query = Write();
            double result;
            return Answers(navbake_query_cost(query, from.Raw, to.Raw, &result)) ? result : null;
        }

        /// <summary>The point to head for first: the path's first corner, or the goal if it is in view.</summary>
        public NavPoint? NextWaypoint(NavPoint from, NavPoint to)
        {
            using var query = Write();
            NavbakePoint result;
            return Answers(navbake_query_next_waypoint(query, from.Raw, to.Raw, &result)) ? new NavPoint(result) : null;
        }

        /// <summary>Whether there is a way. There is none if an end is off the mesh.</summary>
        public bool IsReachable(NavPoint from, NavPoint to)
        {
            using var query = Write();
            bool result;
            return Answers(navbake_query_is_reachable(query, from.Raw, to.Raw, &result))
                && Answers(result ? NavbakeStatus.Ok : NavbakeStatus.Unreachable);
        }

        /// <summary>Whether the agent can walk straight from one point to the other.</summary>
        public bool HasClearShot(NavPoint from, NavPoint to)
        {
            using var query = Write();
            bool result;
            return Answers(navbake_query_clear_shot(query, from.Raw, to.Raw, &result)) && result;
        }

        /// <summary>The cost of walking straight, if the agent can.</summary>
        public double? StraightCost(NavPoint from, NavPoint to)
        {
            using var query = Write();
            double result;
            return Answers(navbake_query_straight_cost(query, from.Raw, to.Raw, &result)) ? result : null;
        }

        /// <summary>
        /// Walks straight towards a point, and tells what is in the way. From a start that is off the mesh, the
        /// walk is stopped at once.
        /// </summary>
        public Hit? Raycast(NavPoint from, NavPoint to)
        {
            using var query = Write();
            bool isHit;
            NavbakePoint point, normal;
            double distance;
            var status = navbake_query_raycast(query, from.Raw, to.Raw, &isHit, &point, &normal, &distance);
            if (!Answers(status)) return new Hit(from, default, 0);
            return isHit ? new Hit(new(point), new(normal), distance) : null;
        }

        /// <summary>
        /// Moves towards a point, sliding along whatever is in the way, and tells where that ends.
        /// </summary>
        public NavPoint? Slide(NavPoint from, NavPoint to)
        {
            using var query = Write();
            NavbakePoint result;
            return Answers(navbake_query_slide(query, from.Raw, to.Raw, &result)) ? new NavPoint(result) : null;
        }
    }
}
