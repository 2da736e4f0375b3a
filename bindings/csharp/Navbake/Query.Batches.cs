using System;
using System.Runtime.InteropServices;
using static Navbake.Native;

namespace Navbake
{
    /// <summary>What a batch found for one start and goal.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Trip
    {
        private readonly NavbakeTrip raw;

        /// <summary>Whether it has a path, or why not.</summary>
        public Outcome Outcome => (Outcome)raw.status;

        /// <summary>Where its points are among the batch's.</summary>
        public Range Points => (int)raw.first..(int)(raw.first + raw.count);

        /// <summary>Its length, which is infinite with no path.</summary>
        public double Length => Outcome == Outcome.Ok ? raw.length : double.PositiveInfinity;

        /// <summary>Its cost, which is infinite with no path.</summary>
        public double Cost => Outcome == Outcome.Ok ? raw.cost : double.PositiveInfinity;
    }

    public sealed unsafe partial class Query
    {
        private readonly Buffer<int> indices = new();

        /// <summary>
        /// The path from each start to the goal with the same index. It gives the points of them all.
        /// </summary>
        public ReadOnlySpan<NavPoint> FindPaths(
            ReadOnlySpan<NavPoint> starts, ReadOnlySpan<NavPoint> goals, Span<Trip> trips)
        {
            CheckLength(goals.Length, starts.Length, nameof(goals));
            CheckLength(trips.Length, starts.Length, nameof(trips));
            using var query = Write();
            nuint count;
            NavbakeStatus status;
            do
            {
                fixed (NavPoint* from = starts, to = goals, room = points.Items)
                fixed (Trip* found = trips)
                {
                    status = navbake_query_paths(
                        query, (NavbakePoint*)from, (NavbakePoint*)to, (nuint)starts.Length, (NavbakeTrip*)found,
                        (NavbakePoint*)room, points.Capacity, &count);
                }
            }
            while (points.HasGrown(status, count));
            return Answers(status) ? points.First(count) : default;
        }

        /// <summary>
        /// The cost from each start to the goal with the same index. It is infinite where there is no way.
        /// </summary>
        public void TripCosts(ReadOnlySpan<NavPoint> starts, ReadOnlySpan<NavPoint> goals, Span<double> costs)
        {
            CheckLength(goals.Length, starts.Length, nameof(goals));
            CheckLength(costs.Length, starts.Length, nameof(costs));
            using var query = Write();
            fixed (NavPoint* from = starts, to = goals)
            fixed (double* found = costs)
            {
                var count = (nuint)starts.Length;
                Settle(navbake_query_trip_costs(query, (NavbakePoint*)from, (NavbakePoint*)to, count, found), costs);
            }
        }

        /// <summary>The cost from one start to each goal. It is infinite where there is no way.</summary>
        public void Costs(NavPoint from, ReadOnlySpan<NavPoint> goals, Span<double> costs)
        {
            CheckLength(costs.Length, goals.Length, nameof(costs));
            using var query = Write();
            fixed (NavPoint* to = goals)
            fixed (double* found = costs)
            {
                Settle(navbake_query_costs(query, from.Raw, (NavbakePoint*)to, (nuint)goals.Length, found), costs);
            }
        }

        /// <summary>
        /// The cost from each start to each goal, a row for each start. It is infinite where there is no way.
        /// </summary>
        public void CostMatrix(ReadOnlySpan<NavPoint> starts, ReadOnlySpan<NavPoint> goals, Span<double> costs)
        {
            CheckLength(costs.Length, (long)starts.Length * goals.Length, nameof(costs));
            using var query = Write();
            fixed (NavPoint* from = starts, to = goals)
            fixed (double* found = costs)
            {
                var status = navbake_query_cost_matrix(
                    query, (NavbakePoint*)from, (nuint)starts.Length, (NavbakePoint*)to, (nuint)goals.Length, found);
                Settle(status, costs);
            }
        }

        /// <summary>The goal that is nearest on foot.</summary>
        public (int Index, double Cost)? NearestGoal(NavPoint from, ReadOnlySpan<NavPoint> goals)
        {
            using var query = Write();
            nuint count = (nuint)goals.Length, index;
            double cost;
            fixed (NavPoint* to = goals)
            {
                var status = navbake_query_nearest_goal(query, from.Raw, (NavbakePoint*)to, count, &index, &cost);
                return Answers(status) ? ((int)index, cost) : null;
            }
        }

        /// <summary>
        /// The indices of the places that can be visited, in an order, and the cost of the walk to the last.
        /// </summary>
        public ReadOnlySpan<int> Tour(NavPoint from, ReadOnlySpan<NavPoint> places, VisitOrder order, out double cost)
        {
            using var query = Write();
            indices.Reserve(places.Length);
            nuint count;
            double found = double.PositiveInfinity;
            fixed (NavPoint* stops = places)
            fixed (int* room = indices.Items)
            {
                var status = navbake_query_tour(
                    query, from.Raw, (NavbakePoint*)stops, (nuint)places.Length, (uint)order,
                    (uint*)room, &count, &found);
                cost = found;
                return Answers(status) ? indices.First(count) : default;
            }
        }

        private static void CheckLength(int length, long needed, string name)
        {
            if (length != needed) throw new ArgumentException($"it has {length} items and needs {needed}", name);
        }

        private void Settle(NavbakeStatus status, Span<double> costs)
        {
            bool isFilled = Answers(status);
            foreach (ref double cost in costs)
            {
                if (!isFilled || cost < 0) cost = double.PositiveInfinity;
            }
        }
    }
}
