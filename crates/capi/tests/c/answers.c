// answers FILE.nav X Y Z: asks everything about points spread over 30 by 10 units from that corner.
// examples/answers.rs asks the same through the Rust API, and must print the same.

#include "check.h"

enum { PLACES = 8, ROOM = 4096 };
static const double SPREAD[PLACES][3] = {{2, 5, 0},  {18, 5, 0},   {10, 5, 0},    {27, 5, 3},
                                         {14, 4, 0}, {7.9, 3, 0}, {25, 4.5, 0}, {3, 9, 0}};

static NavbakePoint places[PLACES], points[ROOM];
static NavbakeNav *nav;
static NavbakeQuery *query;
static NavbakePath *path;

static void number(double value) { printf(" %.9f", value); }
static void point(NavbakePoint p) { printf(" %.9f %.9f %.9f", p.x, p.y, p.z); }
static void id(uint32_t value) { number(value == NAVBAKE_NO_ID ? -1.0 : value); }
static void list(size_t count) {
    for (size_t i = 0; i < count; i++) point(points[i]);
}

// Starts a line, and tells whether there is an answer to put on it.
static bool line(const char *name, NavbakeStatus status) {
    printf("\n%s", name);
    if (status == NAVBAKE_STATUS_NOT_FOUND) printf(" none");
    else if (status) printf(" %s", navbake_last_error());
    return !status;
}

static void path_line(const char *name, NavbakeStatus status) {
    if (!line(name, status)) return;
    double length, cost;
    bool is_partial;
    size_t count;
    uint32_t links[ROOM];
    OK(navbake_path_length(path, &length));
    OK(navbake_path_cost(path, &cost));
    OK(navbake_path_is_partial(path, &is_partial));
    OK(navbake_path_points(path, points, ROOM, &count));
    number(length), number(cost), number(is_partial), list(count);
    OK(navbake_path_step_links(path, links, ROOM, &count));
    for (size_t i = 0; i < count; i++) id(links[i]);
}

static void ask_between(NavbakePoint a, NavbakePoint b) {
    double value;
    bool flag;
    size_t count;
    NavbakePoint p, normal, walk[3] = {a, places[7], b};
    path_line("path", navbake_query_path(query, a, b, path));
    path_line("partial", navbake_query_partial_path(query, a, b, path));
    path_line("network", navbake_query_network_path(query, a, b, path));
    if (line("cost", navbake_query_cost(query, a, b, &value))) number(value);
    if (line("next", navbake_query_next_waypoint(query, a, b, &p))) point(p);
    if (line("reachable", navbake_query_is_reachable(query, a, b, &flag))) number(flag);
    if (line("clear", navbake_query_clear_shot(query, a, b, &flag))) number(flag);
    if (line("straight", navbake_query_straight_cost(query, a, b, &value))) number(value);
    if (line("slide", navbake_query_slide(query, a, b, &p))) point(p);
    if (line("taut", navbake_query_pull_taut(query, walk, 3, points, ROOM, &count))) list(count);
    if (line("ray", navbake_query_raycast(query, a, b, &flag, &p, &normal, &value)) && flag)
        point(p), point(normal), number(value);
}

static void ask_about(NavbakePoint a, uint64_t seed) {
    double values[PLACES];
    size_t index;
    uint32_t area;
    NavbakePoint p;
    if (line("locate", navbake_query_locate(query, a, &p))) point(p);
    if (line("nearest", navbake_query_nearest(query, a, &p))) point(p);
    if (line("node", navbake_query_nearest_node(query, a, &p))) point(p);
    if (line("area", navbake_query_area_at(query, a, &area))) id(area);
    if (line("random", navbake_query_random_point(query, seed, &p))) point(p);
    if (line("roam", navbake_query_random_reachable_point(query, a, seed, &p))) point(p);
    if (line("costs", navbake_query_costs(query, a, places, PLACES, values)))
        for (int i = 0; i < PLACES; i++) number(values[i]);
    if (line("goal", navbake_query_nearest_goal(query, a, places + 1, 3, &index, values)))
        number((double)index), number(values[0]);
}

static void walk(uint32_t smoothing, bool steers) {
    NavbakeNavigator *navigator;
    NavbakePoint here = places[0], velocity, from;
    OK(navbake_navigator_new(nav, 1, &navigator));
    OK(navbake_navigator_set_speed(navigator, 4));
    OK(navbake_navigator_set_smoothing(navigator, smoothing));
    OK(navbake_navigator_set_tolerance(navigator, 0.125));
    OK(navbake_navigator_set_destination(navigator, places[3]));
    for (int tick = 0; tick < 30; tick++) {
        double distance;
        bool changed;
        size_t count;
        uint32_t link;
        if (steers) {
            line("steer", navbake_navigator_steer(navigator, query, here, 0.5, &velocity));
            point(velocity);
        } else {
            line("tick", navbake_navigator_tick(navigator, query, here, 0.5, &here));
            point(here);
        }
        OK(navbake_navigator_last_tick(navigator, &distance, &changed));
        OK(navbake_navigator_waypoints(navigator, points, ROOM, &count));
        number(distance), number(changed), list(count);
        line("status", navbake_navigator_path_status(navigator));
        if (line("link", navbake_navigator_link(navigator, &link, &from, &here))) {
            id(link), point(from), point(here);
            OK(navbake_navigator_finish_link(navigator));
        }
    }
    navbake_navigator_free(navigator);
}

static void ask_everything(void) {
    double matrix[3 * PLACES];
    for (int i = 0; i < PLACES; i++) {
        ask_about(places[i], (uint64_t)i);
        for (int j = 0; j < PLACES; j++) ask_between(places[i], places[j]);
    }
    if (line("matrix", navbake_query_cost_matrix(query, places, 3, places, PLACES, matrix)))
        for (int i = 0; i < 3 * PLACES; i++) number(matrix[i]);
    walk(NAVBAKE_SMOOTHING_NONE, false);
    walk(NAVBAKE_SMOOTHING_SHORTCUT, true);
    walk(NAVBAKE_SMOOTHING_TICK, false);
}

static void change(NavbakeOverlay *overlay, const char *name, NavbakeStatus status) {
    uint64_t revision;
    line(name, status);
    OK(navbake_overlay_revision(overlay, &revision));
    number((double)(revision >> 32));
}

int main(int argc, char **argv) {
    CHECK(argc == 5);
    nav = load(argv[1]);
    uint32_t frame, checksum;
    OK(navbake_nav_frame(nav, &frame));
    for (int i = 0; i < PLACES; i++) {
        int up = frame == NAVBAKE_FRAME_MODEL ? 1 : 2;
        places[i] = at(atof(argv[2]) + SPREAD[i][0], atof(argv[3]) + SPREAD[i][3 - up],
                       atof(argv[4]) + SPREAD[i][up]);
    }
    if (line("checksum", navbake_nav_checksum(nav, &checksum))) number(checksum);
    OK(navbake_query_new(nav, &query));
    OK(navbake_path_new(&path));
    ask_everything();

    NavbakeOverlay *overlay;
    uint64_t wall, barrel;
    OK(navbake_overlay_new(nav, &overlay));
    OK(navbake_query_set_overlay(query, overlay));
    change(overlay, "door", navbake_overlay_set_door_open(overlay, 0, false));
    change(overlay, "cost", navbake_overlay_set_area_cost(overlay, 0, 1.5));
    change(overlay, "polygon", navbake_overlay_add_polygon(overlay, places + 4, 2, &wall));
    change(overlay, "circle", navbake_overlay_add_circle(overlay, places[6], 0.25, &barrel));
    ask_everything();

    change(overlay, "link", navbake_overlay_set_link_enabled(overlay, 0, false));
    change(overlay, "forbid", navbake_overlay_forbid_area(overlay, 0));
    change(overlay, "polygon", navbake_overlay_move_polygon(overlay, barrel, places + 5, 1));
    change(overlay, "circle", navbake_overlay_move_circle(overlay, barrel, places[7], 0.5));
    change(overlay, "remove", navbake_overlay_remove_obstacle(overlay, wall));
    OK(navbake_query_set_agent(query, 1));
    OK(navbake_query_set_snap(query, 3));
    ask_everything();

    OK(navbake_query_set_budget(query, 0));
    for (int i = 0; i < 200; i++)
        path_line("budget", navbake_query_path(query, places[0], places[1], path));
    printf("\n");

    navbake_nav_free(nav);
    navbake_overlay_free(overlay);
    navbake_query_free(query);
    navbake_path_free(path);
    return 0;
}
