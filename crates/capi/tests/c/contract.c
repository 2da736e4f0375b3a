// contract YARD.nav BRIDGE.nav: the rules at the top of navbake.h, and what the yard is known to hold.

#include "check.h"

static const NavbakePoint WEST = {2, 5, 0}, EAST = {18, 5, 0}, BEYOND = {27, 5, 0};

static NavbakeNav *nav;
static NavbakeQuery *query;
static NavbakePath *path;
static NavbakeOverlay *overlay;
static NavbakeNavigator *navigator;

// Places for results.
static NavbakePoint p, q, points[256];
static double value;
static bool flag;
static uint32_t id;
static uint64_t obstacle;
static size_t count;

static void make_handles(const char *file) {
    nav = load(file);
    OK(navbake_query_new(nav, &query));
    OK(navbake_path_new(&path));
    OK(navbake_overlay_new(nav, &overlay));
    OK(navbake_query_set_overlay(query, overlay));
    OK(navbake_navigator_new(nav, 4, &navigator));
}

static void free_handle(int which) {
    if (which == 0) navbake_nav_free(nav), nav = NULL;
    if (which == 1) navbake_query_free(query), query = NULL;
    if (which == 2) navbake_path_free(path), path = NULL;
    if (which == 3) navbake_overlay_free(overlay), overlay = NULL;
    if (which == 4) navbake_navigator_free(navigator), navigator = NULL;
}

static void the_catalog_is_the_levels(void) {
    const char *names[] = {"small", "mud", "gate", "ledge", "spawn"};
    char name[8];
    for (uint32_t kind = NAVBAKE_KIND_AGENT; kind <= NAVBAKE_KIND_MARKER; kind++) {
        OK(navbake_nav_count(nav, kind, &id));
        CHECK(id == (kind == NAVBAKE_KIND_AGENT ? 2 : 1));
        OK(navbake_nav_find(nav, kind, names[kind], &id));
        OK(navbake_nav_name(nav, kind, id, name, sizeof name, &count));
        CHECK(strcmp(name, names[kind]) == 0 && count == strlen(name) + 1);
    }
    OK(navbake_nav_count(nav, NAVBAKE_KIND_FLOOR, &id));
    CHECK(id == 1);
    OK(navbake_nav_agent_radius(nav, 1, &value));
    CHECK(value == 0.5);
    OK(navbake_nav_marker(nav, 0, &p));
    CHECK(p.x == 2 && p.y == 5 && p.z == 0);
    OK(navbake_nav_link(nav, 0, &p, &q, &value, &flag));
    CHECK(p.x == 19 && q.x == 23 && value == 2 && flag);
    OK(navbake_nav_has_heights(nav, &flag));
    CHECK(!flag);
    CHECK(strchr(navbake_version(), '.') != NULL);

    OK(navbake_nav_triangles(nav, 0, points, 256, &count));
    double area = 0;
    for (NavbakePoint *t = points; t < points + count; t += 3)
        area += ((t[1].x - t[0].x) * (t[2].y - t[0].y) - (t[2].x - t[0].x) * (t[1].y - t[0].y)) / 2;
    CHECK(fabs(area - (300 - 20 - 20)) < 0.01);
}

static void unknown_names_and_ids_are_not_found(void) {
    GIVES(NOT_FOUND, navbake_nav_find(nav, NAVBAKE_KIND_DOOR, "hatch", &id));
    SAYS("no door named \"hatch\"");
    GIVES(NOT_FOUND, navbake_nav_name(nav, NAVBAKE_KIND_DOOR, 1, NULL, 0, &count));
    GIVES(NOT_FOUND, navbake_nav_marker(nav, NAVBAKE_NO_ID, &p));
    GIVES(NOT_FOUND, navbake_query_set_agent(query, 2));
    GIVES(NOT_FOUND, navbake_overlay_is_door_open(overlay, 1, &flag));
    GIVES(NOT_FOUND, navbake_overlay_set_area_cost(overlay, NAVBAKE_NO_ID, 2));
    GIVES(NOT_FOUND, navbake_overlay_remove_obstacle(overlay, 0));
    BAD(navbake_nav_count(nav, 99, &id));
    BAD(navbake_nav_find(nav, NAVBAKE_KIND_DOOR, "\xff", &id));
    BAD(navbake_navigator_set_smoothing(navigator, 99));
}

static void each_reason_for_no_path_has_its_status(void) {
    GIVES(START_OFF_MESH, navbake_query_path(query, at(10, 5, 0), EAST, path));
    GIVES(GOAL_OFF_MESH, navbake_query_path(query, WEST, at(1e300, 5, 0), path));
    GIVES(UNREACHABLE, navbake_query_path(query, BEYOND, WEST, path));
}

static void a_small_buffer_is_left_alone_and_told_the_size(void) {
    OK(navbake_query_path(query, WEST, at(12.5, 6.5, 0), path));
    points[0].x = -7;
    GIVES(TOO_SMALL, navbake_path_points(path, points, 3, &count));
    CHECK(count == 4 && points[0].x == -7);
    SAYS("needs 4");
    OK(navbake_path_points(path, points, 4, &count));
    CHECK(points[0].x == 2 && fabs(points[1].x - 8) < 1e-3 && fabs(points[1].y - 7) < 1e-3);
    GIVES(TOO_SMALL, navbake_path_step_links(path, NULL, 0, &count));
    CHECK(count == 3);
    char name[4];
    GIVES(TOO_SMALL, navbake_nav_name(nav, NAVBAKE_KIND_DOOR, 0, name, sizeof name, &count));
    CHECK(count == 5);
    OK(navbake_query_costs(query, WEST, NULL, 0, NULL));
}

static void null_is_an_error(void) {
    NavbakeQuery *made = query;
    BAD(navbake_query_new(NULL, &made));
    CHECK(made == NULL);
    SAYS("`nav` is null");
    BAD(navbake_query_new(nav, NULL));
    BAD(navbake_path_new(NULL));
    BAD(navbake_nav_find(nav, NAVBAKE_KIND_DOOR, NULL, &id));
    BAD(navbake_query_path(NULL, WEST, EAST, path));
    BAD(navbake_query_path(query, WEST, EAST, NULL));
    BAD(navbake_query_cost(query, WEST, EAST, NULL));
    BAD(navbake_query_costs(query, WEST, NULL, 1, &value));
    BAD(navbake_query_costs(query, WEST, &EAST, 1, NULL));
    BAD(navbake_query_cost_matrix(query, &WEST, SIZE_MAX, &EAST, 2, &value));
    BAD(navbake_path_points(path, NULL, 4, &count));
    BAD(navbake_overlay_set_door_open(NULL, 0, true));
    BAD(navbake_overlay_add_circle(overlay, WEST, 1, NULL));
    BAD(navbake_navigator_tick(navigator, NULL, WEST, 1, &p));
    OK(navbake_overlay_obstacles(overlay, NULL, 0, &count));
    CHECK(count == 0);
}

static void a_number_that_is_not_finite_is_an_error(double bad) {
    NavbakePoint places[] = {{bad, 5, 0}, {2, bad, 0}, {2, 5, bad}};
    for (NavbakePoint *place = places; place < places + 3; place++) {
        BAD(navbake_query_path(query, *place, EAST, path));
        BAD(navbake_query_clear_shot(query, WEST, *place, &flag));
        SAYS("`to` is not finite");
        BAD(navbake_query_nearest(query, *place, &p));
        BAD(navbake_query_area_at(query, *place, &id));
        BAD(navbake_query_costs(query, WEST, place, 1, &value));
        BAD(navbake_overlay_add_polygon(overlay, place, 1, &obstacle));
        BAD(navbake_navigator_set_destination(navigator, *place));
        BAD(navbake_navigator_steer(navigator, query, *place, 1, &p));
    }
    BAD(navbake_query_set_snap(query, bad));
    BAD(navbake_overlay_set_area_cost(overlay, 0, bad));
    BAD(navbake_overlay_add_circle(overlay, WEST, bad, &obstacle));
    BAD(navbake_navigator_set_speed(navigator, bad));
    BAD(navbake_navigator_set_tolerance(navigator, bad));
    BAD(navbake_navigator_tick(navigator, query, WEST, bad, &p));
}

static void a_clone_of_an_overlay_changes_alone(void) {
    NavbakeOverlay *copy;
    OK(navbake_overlay_clone(overlay, &copy));
    OK(navbake_overlay_set_door_open(copy, 0, false));
    OK(navbake_overlay_set_link_enabled(copy, 0, false));
    OK(navbake_overlay_forbid_area(copy, 0));
    for (int is_copy = 0; is_copy < 2; is_copy++) {
        NavbakeOverlay *which = is_copy ? copy : overlay;
        OK(navbake_overlay_is_door_open(which, 0, &flag));
        CHECK(flag == !is_copy);
        OK(navbake_overlay_is_link_enabled(which, 0, &flag));
        CHECK(flag == !is_copy);
        OK(navbake_overlay_area_cost(which, 0, &value));
        CHECK(value == (is_copy ? INFINITY : 3));
    }
    uint64_t listed;
    OK(navbake_overlay_add_circle(copy, WEST, 1, &obstacle));
    OK(navbake_overlay_obstacles(copy, &listed, 1, &count));
    CHECK(count == 1 && listed == obstacle);
    OK(navbake_overlay_remove_obstacle(copy, obstacle));
    GIVES(NOT_FOUND, navbake_overlay_remove_obstacle(copy, obstacle));

    OK(navbake_query_set_overlay(query, copy));
    navbake_overlay_free(copy);
    GIVES(UNREACHABLE, navbake_query_cost(query, WEST, BEYOND, &value));
    OK(navbake_query_set_overlay(query, NULL));
    OK(navbake_query_cost(query, WEST, BEYOND, &value));
}

static uint32_t state(void) {
    OK(navbake_navigator_state(navigator, &id));
    return id;
}

static void a_navigator_passes_through_every_state(void) {
    CHECK(state() == NAVBAKE_STATE_IDLE);
    OK(navbake_navigator_set_destination(navigator, BEYOND));
    CHECK(state() == NAVBAKE_STATE_PLANNING);
    OK(navbake_navigator_tick(navigator, query, WEST, 1, &p));
    CHECK(state() == NAVBAKE_STATE_MOVING);
    OK(navbake_navigator_tick(navigator, query, p, 100, &p));
    CHECK(state() == NAVBAKE_STATE_ON_LINK);
    OK(navbake_navigator_link(navigator, &id, &q, &p));
    OK(navbake_navigator_finish_link(navigator));
    OK(navbake_navigator_tick(navigator, query, p, 100, &p));
    CHECK(state() == NAVBAKE_STATE_ARRIVED && p.x == BEYOND.x && p.y == BEYOND.y);
    OK(navbake_navigator_set_destination(navigator, WEST));
    OK(navbake_navigator_tick(navigator, query, p, 1, &p));
    CHECK(state() == NAVBAKE_STATE_NO_PATH);
    GIVES(UNREACHABLE, navbake_navigator_path_status(navigator));
    OK(navbake_navigator_stop(navigator));
    CHECK(state() == NAVBAKE_STATE_IDLE);
}

static void handles_of_two_files_do_not_mix(const char *file) {
    size_t size;
    void *bytes = read_file(file, &size);
    NavbakeNav *other = nav;
    NavbakeQuery *theirs;
    GIVES(BAD_FILE, navbake_nav_load(bytes, size - 1, &other));
    SAYS("truncated");
    CHECK(other == NULL);
    BAD(navbake_nav_load(NULL, size, &other));
    OK(navbake_nav_load_in_place(bytes, size, &other));
    OK(navbake_nav_has_heights(other, &flag));
    CHECK(flag);
    OK(navbake_query_new(other, &theirs));
    GIVES(WRONG_FILE, navbake_query_set_overlay(theirs, overlay));
    GIVES(WRONG_FILE, navbake_navigator_tick(navigator, theirs, WEST, 1, &p));
    navbake_query_free(theirs);
    navbake_nav_free(other);
    free(bytes);
}

static void handles_are_freed_in_any_order(const char *file) {
    for (int order = 0; order < 120; order++) {
        int left[] = {0, 1, 2, 3, 4};
        make_handles(file);
        OK(navbake_query_path(query, WEST, EAST, path));
        for (int size = 5, rest = order; size > 0; rest /= size, size--) {
            free_handle(left[rest % size]);
            left[rest % size] = left[size - 1];
            if (nav) OK(navbake_nav_marker(nav, 0, &p));
            if (query) OK(navbake_query_cost(query, WEST, EAST, &value));
            if (path) OK(navbake_path_points(path, points, 256, &count));
            if (overlay) OK(navbake_overlay_set_door_open(overlay, 0, size % 2 == 0));
            if (navigator) OK(navbake_navigator_set_destination(navigator, EAST));
        }
    }
    for (int which = 0; which < 5; which++) free_handle(which);
}

int main(int argc, char **argv) {
    CHECK(argc == 3);
    CHECK(strcmp(navbake_last_error(), "") == 0);
    make_handles(argv[1]);
    the_catalog_is_the_levels();
    unknown_names_and_ids_are_not_found();
    each_reason_for_no_path_has_its_status();
    a_small_buffer_is_left_alone_and_told_the_size();
    null_is_an_error();
    a_number_that_is_not_finite_is_an_error(NAN);
    a_number_that_is_not_finite_is_an_error(INFINITY);
    a_clone_of_an_overlay_changes_alone();
    a_navigator_passes_through_every_state();
    handles_of_two_files_do_not_mix(argv[2]);
    for (int which = 0; which < 5; which++) free_handle(which);
    handles_are_freed_in_any_order(argv[1]);
    return 0;
}
