// Range, walls, sight and cover, and filters, shared goals and batches. The level is y-up, so that a
// mix-up of the axes shows: a field of 20 by 10 at height 1, with a box from 8, 3 to 12, 8.

#include "scenes.h"

static const NavbakePoint WEST = {2, 1, 5}, EAST = {18, 1, 5}, INSIDE = {10, 1, 5};

#define ROUND_THE_BOX (4 + 2 * hypot(6, 2))
#define PI acos(-1)

static NavbakeNav *nav;
static NavbakeQuery *query;
static NavbakePath *path;
static NavbakePoint p, points[512];
static double value;
static size_t count;
static bool flag;

static double length(void) {
    OK(navbake_path_length(path, &value));
    return value;
}

static void a_range_in_the_open_is_a_disc(void) {
    NavbakeRange *range;
    uint32_t rings;
    OK(navbake_range_new(&range));
    GIVES(NOT_FOUND, navbake_range_ring(range, 0, points, 512, &count));
    BAD(navbake_query_range(query, WEST, -1, range));
    OK(navbake_query_range(query, WEST, 1.5, range));
    OK(navbake_range_area(range, &value));
    NEAR(value, PI * 1.5 * 1.5);
    OK(navbake_range_ring_count(range, &rings));
    OK(navbake_range_ring(range, 0, points, 512, &count));
    CHECK(rings == 1 && count > 8);
    for (size_t index = 0; index < count; index++) {
        NEAR(hypot(points[index].x - 2, points[index].z - 5), 1.5);
        NEAR(points[index].y, 1);
    }
    OK(navbake_query_random_point_in(query, range, 7, &p));
    OK(navbake_query_cost_in(query, range, p, &value));
    NEAR(value, hypot(p.x - 2, p.z - 5));
    OK(navbake_query_cost_in(query, range, EAST, &value));
    CHECK(value == NAVBAKE_NO_COST);
    OK(navbake_query_range(query, WEST, INFINITY, range));
    OK(navbake_range_area(range, &value));
    NEAR(value, 200 - 20);
    navbake_range_free(range);
}

static void walls_face_the_walkable_side(void) {
    NavbakeWall wall, walls[8];
    OK(navbake_query_nearest_wall(query, at(10, 1, 2), INFINITY, &wall));
    CHECK(wall.normal.z == -1 && wall.normal.y == 0 && wall.nearest.y == 1);
    NEAR(wall.distance, 1), NEAR(wall.nearest.z, 3), NEAR(fabs(wall.from.x - wall.to.x), 4);
    GIVES(NOT_FOUND, navbake_query_nearest_wall(query, at(10, 1, 2), 0.5, &wall));
    OK(navbake_query_walls_within(query, at(10, 1, 2), 2.1, walls, 8, &count));
    CHECK(count == 2);
}

static void sight_has_a_range_and_a_cone(void) {
    NavbakeSight sight = navbake_sight_all_round();
    OK(navbake_query_line_of_sight(query, WEST, EAST, NULL, &flag));
    CHECK(!flag);
    OK(navbake_query_line_of_sight(query, WEST, at(2, 1, 1), &sight, &flag));
    CHECK(flag);
    sight.angle = PI / 2;
    BAD(navbake_query_line_of_sight(query, WEST, at(2, 1, 1), &sight, &flag));
    sight.facing = at(0, 0, 1);
    OK(navbake_query_line_of_sight(query, WEST, at(2, 1, 1), &sight, &flag));
    CHECK(!flag);
    sight.range = 2;
    OK(navbake_query_view(query, WEST, &sight, points, 512, &count, &p, &value));
    CHECK(fabs(value - PI) < 0.01 && p.x == 2 && p.y == 1 && p.z == 5);
    for (size_t index = 0; index < count; index++) CHECK(points[index].z >= 5);
}

static void cover_is_hidden_and_flight_is_away(void) {
    NavbakePoint from = at(13, 1, 1);
    OK(navbake_query_cover(query, from, &WEST, NULL, 1, INFINITY, &p, &value));
    CHECK(value > 0 && value < 1);
    OK(navbake_query_line_of_sight(query, WEST, p, NULL, &flag));
    CHECK(!flag);
    NavbakeSight short_sighted = navbake_sight_all_round();
    short_sighted.range = 3;
    OK(navbake_query_cover(query, from, &WEST, &short_sighted, 1, INFINITY, &p, &value));
    CHECK(value == 0);
    OK(navbake_query_flee(query, at(15, 1, 5), &WEST, 1, 2, &p));
    CHECK(fabs(p.x - 17) < 0.01);

    OK(navbake_query_path_to_within(query, WEST, INSIDE, 3, path));
    NEAR(length(), 5);
    OK(navbake_query_path_to_sight(query, WEST, EAST, NULL, path));
    CHECK(length() > 1 && length() < hypot(6, 2));
}

static void a_filter_is_copied_into_the_query(void) {
    NavbakeFilter *filter;
    OK(navbake_filter_new(&filter));
    BAD(navbake_filter_set_area_cost(filter, 0, 0));
    OK(navbake_filter_set_door_usable(filter, 0, false));
    OK(navbake_query_set_filter(query, filter));
    OK(navbake_filter_set_area_cost(filter, 0, INFINITY));
    OK(navbake_query_cost(query, WEST, EAST, &value));
    NEAR(value, 4 + 2 * hypot(6, 3));
    OK(navbake_query_set_filter(query, filter));
    GIVES(UNREACHABLE, navbake_query_cost(query, WEST, EAST, &value));
    OK(navbake_filter_set_link_usable(filter, 0, true));
    OK(navbake_query_set_filter(query, filter));
    GIVES(WRONG_FILE, navbake_query_cost(query, WEST, EAST, &value));
    OK(navbake_query_set_filter(query, NULL));
    navbake_filter_free(filter);
}

static void a_shared_goal_gives_the_same_paths(void) {
    NavbakeSharedGoal *goal;
    NavbakeNavigator *navigator;
    OK(navbake_shared_goal_new(EAST, &goal));
    OK(navbake_query_path_to_shared(query, WEST, goal, path));
    NEAR(length(), ROUND_THE_BOX);
    BAD(navbake_shared_goal_move(goal, at(NAN, 0, 0)));
    OK(navbake_shared_goal_move(goal, at(2, 1, 9)));
    OK(navbake_navigator_new(nav, 1, &navigator));
    OK(navbake_navigator_tick_shared(navigator, query, goal, WEST, 3, &p));
    NEAR(p.z, 8);
    navbake_navigator_free(navigator), navbake_shared_goal_free(goal);
}

static void a_batch_gives_what_single_calls_do(void) {
    NavbakePoint starts[] = {WEST, INSIDE, WEST}, goals[] = {EAST, EAST, {2, 1, 9}}, single[4];
    NavbakeTrip trips[3];
    double costs[3];
    GIVES(TOO_SMALL, navbake_query_paths(query, starts, goals, 3, trips, points, 5, &count));
    OK(navbake_query_paths(query, starts, goals, 3, trips, points, 6, &count));
    CHECK(trips[1].status == NAVBAKE_STATUS_START_OFF_MESH && trips[1].count == 0);
    CHECK(count == 6 && trips[2].first == 4 && trips[2].count == 2 && points[5].z == 9);
    GIVES(TOO_SMALL, navbake_query_path_points(query, WEST, EAST, single, 3, &count, &value));
    OK(navbake_query_path_points(query, WEST, EAST, single, 4, &count, &value));
    CHECK(memcmp(single, points, sizeof single) == 0 && value == trips[0].length);
    OK(navbake_query_trip_costs(query, starts, goals, 3, costs));
    NEAR(costs[0], ROUND_THE_BOX), NEAR(costs[2], 4);
    CHECK(costs[1] == NAVBAKE_NO_COST);
}

int main(void) {
    nav = bake(level_of("{\"frame\": \"model\", \"floors\": [{\"height\": 1,"
                        "\"boundary\": [[0,0],[20,0],[20,10],[0,10]],"
                        "\"obstacles\": [[[8,3],[12,3],[12,8],[8,8]]],"
                        "\"doors\": [{\"name\": \"gate\", \"polygon\": [[9,0],[11,0],[11,3],[9,3]]}],"
                        "\"areas\": [{\"name\": \"lane\", \"cost\": 1,"
                        "  \"polygon\": [[9,7],[11,7],[11,11],[9,11]]}]}]}"),
               NULL);
    OK(navbake_query_new(nav, &query));
    OK(navbake_path_new(&path));
    RUN(a_range_in_the_open_is_a_disc);
    RUN(walls_face_the_walkable_side);
    RUN(sight_has_a_range_and_a_cone);
    RUN(cover_is_hidden_and_flight_is_away);
    RUN(a_filter_is_copied_into_the_query);
    RUN(a_shared_goal_gives_the_same_paths);
    RUN(a_batch_gives_what_single_calls_do);
    navbake_path_free(path), navbake_query_free(query), navbake_nav_free(nav);
    return 0;
}
