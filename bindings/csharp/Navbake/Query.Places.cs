using static Navbake.Native;

namespace Navbake
{
    public sealed unsafe partial class Query
    {
        /// <summary>Where a path from here would start, with the ground's height.</summary>
        public NavPoint? Locate(NavPoint point)
        {
            using var query = Write();
            NavbakePoint result;
            return Answers(navbake_query_locate(query, point.Raw, &result)) ? new NavPoint(result) : null;
        }

        /// <summary>
        /// The walkable point that is nearest in a straight line, however far and whatever is between.
        /// </summary>
        public NavPoint? Nearest(NavPoint point)
        {
            using var query = Write();
            NavbakePoint result;
            return Answers(navbake_query_nearest(query, point.Raw, &result)) ? new NavPoint(result) : null;
        }

        /// <summary>The height of the ground under or over a point, whose own height picks the floor.</summary>
        public double? HeightAt(NavPoint point)
        {
            using var query = Write();
            double result;
            return Answers(navbake_query_height_at(query, point.Raw, &result)) ? result : null;
        }

        /// <summary>The area that a point is in, or null on ordinary ground and off the mesh.</summary>
        public int? AreaAt(NavPoint point)
        {
            using var query = Write();
            uint area;
            return Answers(navbake_query_area_at(query, point.Raw, &area)) && area != NAVBAKE_NO_ID ? (int)area : null;
        }

        /// <summary>
        /// A walkable point, with the same chance for every part of the level. One seed gives one point.
        /// </summary>
        public NavPoint? RandomPoint(ulong seed)
        {
            using var query = Write();
            NavbakePoint result;
            return Answers(navbake_query_random_point(query, seed, &result)) ? new NavPoint(result) : null;
        }

        /// <summary>The same among the points that can be reached from one.</summary>
        public NavPoint? RandomReachablePoint(NavPoint from, ulong seed)
        {
            using var query = Write();
            NavbakePoint result;
            var status = navbake_query_random_reachable_point(query, from.Raw, seed, &result);
            return Answers(status) ? new NavPoint(result) : null;
        }
    }
}
