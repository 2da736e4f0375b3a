// Levels from shapes, grids, JSON and triangles, and the options of a bake.

#include "scenes.h"

static const NavbakePoint WEST = {2, 5, 0}, EAST = {18, 5, 0};

static NavbakeLevel *level;
static NavbakeBaked *baked;
static NavbakeNav *nav;
static size_t size;
static uint32_t number;
static char text[2048];

static uint32_t checksum_of(NavbakeLevel *made) {
    nav = bake(made, options_of(0.25));
    OK(navbake_nav_checksum(nav, &number));
    navbake_nav_free(nav);
    return number;
}

static void add_points(uint32_t kind, const char *name, double cost, size_t count, NavbakePoint *points) {
    NavbakeShape shape = {.kind = kind, .name = name, .cost = cost, .points = points, .point_count = count};
    OK(navbake_level_add_shape(level, &shape));
}

static void shapes_make_the_level_that_json_does(void) {
    NavbakeLevel *expected = level_of(
        "{\"boundary\": {\"outer\": [[0,0],[20,0],[20,10],[0,10]], \"holes\": [[[1,1],[2,1],[2,2]]]},"
        "\"obstacles\": [[[8,2],[12,2],[12,7],[8,7]]], \"see_through\": [[[4,8],[5,8],[5,9],[4,9]]],"
        "\"walls\": [[[3,0],[3,4]]], \"fences\": [[[5,0],[5,4]]], \"waypoints\": [[6,8]],"
        "\"areas\": [{\"name\": \"mud\", \"cost\": 3, \"polygons\":"
        "  [[[13,0],[14,0],[14,6],[13,6]], [[15,0],[16,0],[16,6],[15,6]]]}],"
        "\"doors\": [{\"name\": \"gate\", \"polygon\": [[9,7],[11,7],[11,10],[9,10]]}],"
        "\"links\": [{\"name\": \"ledge\", \"from\": [7,1], \"to\": [17,1], \"cost\": 2, \"one_way\": true},"
        "  {\"name\": \"rope\", \"from\": [7,3], \"to\": [17,3]}],"
        "\"markers\": [{\"name\": \"spawn\", \"at\": [2,5]}]}");
    NavbakePoint rings[] = {{0, 0, 0}, {20, 0, 0}, {20, 10, 0}, {0, 10, 0}, {1, 1, 0}, {2, 1, 0}, {2, 2, 0}};
    NavbakeShape ground = {.points = rings, .point_count = 7, .hole_starts = (uint32_t[]){4}, .hole_count = 1};
    OK(navbake_level_new(NAVBAKE_FRAME_PLAN, &level));
    OK(navbake_level_add_shape(level, &ground));
    OK(navbake_level_add_shape(level, rectangle(NAVBAKE_SHAPE_SOLID, NULL, 8, 2, 12, 7)));
    OK(navbake_level_add_shape(level, rectangle(NAVBAKE_SHAPE_SEE_THROUGH, NULL, 4, 8, 5, 9)));
    OK(navbake_level_add_shape(level, rectangle(NAVBAKE_SHAPE_DOOR, "gate", 9, 7, 11, 10)));
    for (int x = 13; x <= 15; x += 2) {
        NavbakeShape *mud = rectangle(NAVBAKE_SHAPE_AREA, "mud", x, 0, x + 1, 6);
        mud->cost = 3;
        OK(navbake_level_add_shape(level, mud));
    }
    add_points(NAVBAKE_SHAPE_WALL, NULL, 0, 2, (NavbakePoint[]){{3, 0, 0}, {3, 4, 0}});
    add_points(NAVBAKE_SHAPE_FENCE, NULL, 0, 2, (NavbakePoint[]){{5, 0, 0}, {5, 4, 0}});
    add_points(NAVBAKE_SHAPE_WAYPOINTS, NULL, 0, 1, (NavbakePoint[]){{6, 8, 0}});
    add_points(NAVBAKE_SHAPE_ONE_WAY_LINK, "ledge", 2, 2, (NavbakePoint[]){{7, 1, 0}, {17, 1, 0}});
    add_points(NAVBAKE_SHAPE_LINK, "rope", 0, 2, (NavbakePoint[]){{7, 3, 0}, {17, 3, 0}});
    add_points(NAVBAKE_SHAPE_MARKER, "spawn", 0, 1, (NavbakePoint[]){{2, 5, 0}});

    char other[sizeof text];
    OK(navbake_level_to_json(level, text, sizeof text, &size));
    OK(navbake_level_to_json(expected, other, sizeof other, &size));
    CHECK(strcmp(text, other) == 0);
    CHECK(checksum_of(level) == checksum_of(expected));
}

static void a_ramp_joins_two_floors(void) {
    NavbakePoint ramp[] = {{20, 0, 0}, {30, 0, 3}, {30, 10, 3}, {20, 10, 0}};
    NavbakePoint deck[] = {{30, 0, 3}, {40, 0, 3}, {40, 10, 3}, {30, 10, 3}};
    level = field();
    BAD(navbake_level_add_shape(level, &(NavbakeShape){.points = deck, .point_count = 4}));
    SAYS("a floor of its own");
    OK(navbake_level_add_shape(level, &(NavbakeShape){.floor = 2, .points = deck, .point_count = 4}));
    OK(navbake_level_add_shape(level, &(NavbakeShape){.floor = 1, .points = ramp, .point_count = 4}));
    nav = bake(level, NULL);
    NEAR(cost_in(nav, WEST, at(38, 5, 3)), 36);
    navbake_nav_free(nav);
}

static void a_grid_is_placed_and_scaled(void) {
    uint8_t cells[] = {1, 0, 1, 1, 1, 1};
    OK(navbake_level_new(NAVBAKE_FRAME_MODEL, &level));
    BAD(navbake_level_add_grid(level, cells, 3, 2, at(0, 0, 0), 0));
    BAD(navbake_level_add_grid(level, cells, 0, SIZE_MAX, at(0, 0, 0), 1));
    OK(navbake_level_add_grid(level, cells, 3, 2, at(100, 7, 50), 2));
    nav = bake(level, NULL);
    NEAR(cost_in(nav, at(101, 7, 51), at(105, 7, 51)), 2 + 2 * sqrt(2));
    navbake_nav_free(nav);
}

// Whether the ground inside a box of 4 by 4 that is sunk into the slab is walkable.
static bool is_a_room(double width, bool is_reversed) {
    NavbakeMesh box = cube((double[]){width, 0, 0, 10 - width / 2, 0, 4, 0, -0.5, 0, 0, 4, 3});
    box.is_reversed = is_reversed;
    level = slab();
    OK(navbake_level_add_mesh(level, &box));
    nav = bake(level, NULL);
    NEAR(cost_in(nav, at(2, 0, 5), at(18, 0, 5)), 4 + 2 * hypot(6, 2));
    NavbakeQuery *query;
    NavbakePoint found;
    OK(navbake_query_new(nav, &query));
    bool is_room = !navbake_query_locate(query, at(10, 0, 5), &found) && found.y < 1;
    navbake_query_free(query), navbake_nav_free(nav);
    return is_room;
}

static void a_box_is_solid_even_when_it_is_mirrored(void) {
    CHECK(!is_a_room(4, false) && !is_a_room(-4, false));
    CHECK(is_a_room(4, true));
}

static void each_agent_has_its_own_measures(void) {
    NavbakeMesh step = cube((double[]){10, 0, 0, 10, 0, 0.6, 0, 0, 0, 0, 10, 0});
    NavbakeOptions *options = options_of(0.25);
    OK(navbake_options_set(options, NAVBAKE_OPTION_CLIMB, 0.7));
    OK(navbake_options_set_for_agent(options, "ogre", NAVBAKE_OPTION_RADIUS, 1));
    OK(navbake_options_set_for_agent(options, "rat", NAVBAKE_OPTION_CLIMB, 0.1));
    BAD(navbake_options_set_for_agent(options, "rat", NAVBAKE_OPTION_THREADS, 1));
    level = slab();
    OK(navbake_level_add_mesh(level, &step));
    OK(navbake_level_set_scenery(level, 0.02, false));
    nav = bake(level, options);
    NEAR(cost_in(nav, at(2, 0, 5), at(18, 0.6, 5)), 16);

    NavbakeQuery *query;
    double value;
    OK(navbake_nav_agent_radius(nav, 1, &value));
    CHECK(value == 0.25);
    OK(navbake_query_new(nav, &query));
    OK(navbake_query_set_agent(query, 1));
    GIVES(UNREACHABLE, navbake_query_cost(query, at(2, 0, 5), at(18, 0.6, 5), &value));
    navbake_query_free(query), navbake_nav_free(nav);
}

static void a_path_is_draped_over_terrain(void) {
    float heights[] = {0, 1, 0, 0, 1, 0};
    OK(navbake_level_new(NAVBAKE_FRAME_MODEL, &level));
    OK(navbake_level_add_terrain(level, heights, 3, 2, at(0, 5, 0), at(10, 2, 8)));
    nav = bake(level, NULL);

    NavbakeQuery *query;
    NavbakePath *path;
    NavbakePoint points[8];
    double height;
    OK(navbake_query_new(nav, &query));
    OK(navbake_path_new(&path));
    OK(navbake_query_height_at(query, at(5, 0, 7), &height));
    NEAR(height, 6);
    GIVES(NOT_FOUND, navbake_query_height_at(query, at(5, 0, 9), &height));
    OK(navbake_query_path(query, at(1, 5, 1), at(19, 5, 1), path));
    OK(navbake_query_drape(query, path));
    OK(navbake_path_points(path, points, 8, &size));
    CHECK(size == 3);
    NEAR(points[1].y, 7);
    navbake_path_free(path), navbake_query_free(query), navbake_nav_free(nav);
}

static void an_obstacle_that_hangs_high_enough_blocks_nothing(void) {
    NavbakeOverlay *overlay;
    NavbakeQuery *query;
    NavbakePoint beam[] = {{10, 0, -1}, {11, 0, -1}, {11, 0, 11}, {10, 0, 11}};
    uint64_t id;
    double cost;
    nav = bake(slab(), NULL);
    OK(navbake_overlay_new(nav, &overlay));
    OK(navbake_query_new(nav, &query));
    OK(navbake_query_set_overlay(query, overlay));
    OK(navbake_overlay_add_polygon(overlay, beam, 4, &id));
    GIVES(UNREACHABLE, navbake_query_cost(query, at(2, 0, 5), at(18, 0, 5), &cost));
    BAD(navbake_overlay_set_obstacle_span(overlay, id, 4, 3));
    OK(navbake_overlay_set_obstacle_span(overlay, id, 3, 4));
    OK(navbake_overlay_move_polygon(overlay, id, beam, 4));
    OK(navbake_query_cost(query, at(2, 0, 5), at(18, 0, 5), &cost));
    navbake_query_free(query), navbake_overlay_free(overlay), navbake_nav_free(nav);
}

static int32_t note(void *context, double done) {
    *(double *)context = done;
    return 0;
}

static int32_t cancel(void *context, double done) {
    return (void)context, (void)done, 1;
}

static void a_bake_reports_warns_and_saves(void) {
    double done = 0;
    NavbakeOptions *options = options_of(0);
    OK(navbake_options_set_network(options, "Portals"));
    OK(navbake_options_set_table(options, "dense"));
    level = field();
    OK(navbake_level_add_shape(level, rectangle(NAVBAKE_SHAPE_DOOR, "far", 50, 0, 51, 1)));
    GIVES(CANCELLED, navbake_bake_with_progress(level, options, cancel, NULL, &baked));
    CHECK(baked == NULL);
    OK(navbake_bake_with_progress(level, options, note, &done, &baked));
    CHECK(done == 1);
    OK(navbake_baked_warning_count(baked, &number));
    CHECK(number == 1);
    OK(navbake_baked_warning(baked, 0, text, sizeof text, &size));
    CHECK(strstr(text, "\"far\""));

    GIVES(TOO_SMALL, navbake_baked_save(baked, NULL, 0, &size));
    void *bytes = malloc(size);
    OK(navbake_baked_save(baked, bytes, size, &size));
    OK(navbake_nav_load(bytes, size, &nav));
    NEAR(cost_in(nav, WEST, EAST), 16);
    free(bytes), navbake_nav_free(nav), navbake_baked_free(baked);
    navbake_level_free(level), navbake_options_free(options);
}

static void bad_shapes_are_named(void) {
    GIVES(BAD_LEVEL, navbake_level_from_json("{\"bounds\": 1}", 13, &level));
    SAYS("bounds");
    BAD(navbake_level_new(NAVBAKE_FRAME_GEOGRAPHIC, &level));
    level = field();
    BAD(navbake_level_add_shape(level, rectangle(NAVBAKE_SHAPE_DOOR, NULL, 0, 0, 1, 1)));
    SAYS("`name`");
    BAD(navbake_level_add_shape(level, rectangle(NAVBAKE_SHAPE_SOLID, NULL, 0, 0, NAN, 1)));
    BAD(navbake_level_add_shape(level, rectangle(NAVBAKE_SHAPE_LINK, "rope", 0, 0, 1, 1)));
    BAD(navbake_level_add_shape(level, rectangle(99, NULL, 0, 0, 1, 1)));
    NavbakeShape *shape = rectangle(NAVBAKE_SHAPE_SOLID, NULL, 0, 0, 1, 1);
    shape->floor = UINT32_MAX;
    BAD(navbake_level_add_shape(level, shape));
    shape->floor = 0, shape->hole_starts = (uint32_t[]){5}, shape->hole_count = 1;
    BAD(navbake_level_add_shape(level, shape));
    SAYS("`hole_starts`");
    shape->hole_count = 0, shape->point_count = 2;
    OK(navbake_level_add_shape(level, shape));
    GIVES(BAD_LEVEL, navbake_bake(level, NULL, &baked));
    SAYS("obstacles[0]");
    navbake_level_free(level);
}

static void bad_meshes_and_options_are_named(void) {
    NavbakeMesh mesh = cube(NULL);
    level = field();
    GIVES(BAD_LEVEL, navbake_level_add_mesh(level, &mesh));
    SAYS("either flat shapes or meshes");
    mesh.vertex_count = 7;
    BAD(navbake_level_add_mesh(level, &mesh));
    SAYS("vertex 7 does not exist");
    mesh.index_count = 4;
    BAD(navbake_level_add_mesh(level, &mesh));
    SAYS("multiple of 3");

    NavbakeOptions *options = options_of(6);
    BAD(navbake_options_set(options, 31, 1));
    BAD(navbake_options_set(options, NAVBAKE_OPTION_HEIGHT, NAN));
    BAD(navbake_options_set_table(options, "oak"));
    SAYS("dense, compact, none");
    GIVES(BAD_LEVEL, navbake_bake(level, options, &baked));
    SAYS("fits nowhere");
    OK(navbake_options_set(options, NAVBAKE_OPTION_THREADS, 1e9));
    BAD(navbake_bake(level, options, &baked));
    BAD(navbake_bake(NULL, options, &baked));
    navbake_options_free(options), navbake_level_free(level);
}

int main(void) {
    RUN(shapes_make_the_level_that_json_does);
    RUN(a_ramp_joins_two_floors);
    RUN(a_grid_is_placed_and_scaled);
    RUN(a_box_is_solid_even_when_it_is_mirrored);
    RUN(each_agent_has_its_own_measures);
    RUN(a_path_is_draped_over_terrain);
    RUN(an_obstacle_that_hangs_high_enough_blocks_nothing);
    RUN(a_bake_reports_warns_and_saves);
    RUN(bad_shapes_are_named);
    RUN(bad_meshes_and_options_are_named);
    return 0;
}
