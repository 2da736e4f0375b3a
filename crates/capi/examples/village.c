// Bakes a village, builds in it and walks a crowd through it. It prints the same as village.rs.

#include <inttypes.h>
#include <navbake.h>
#include <stdio.h>
#include <stdlib.h>

static void check(NavbakeStatus status) {
    if (status == NAVBAKE_STATUS_OK) return;
    fprintf(stderr, "%s\n", navbake_last_error());
    exit(1);
}

static void print_path(const char *when, NavbakeQuery *query) {
    NavbakePoint from = {2, 5, 0}, to = {38, 5, 0}, points[64];
    size_t count;
    double length;
    check(navbake_query_path_points(query, from, to, points, 64, &count, &length));
    printf("%s: %zu points, %.6f long\n", when, count, length);
}

static NavbakeWorld *bake_village(void) {
    NavbakePoint field[] = {{0, 0, 0}, {40, 0, 0}, {40, 20, 0}, {0, 20, 0}};
    NavbakePoint wall[] = {{19, 0, 0}, {21, 0, 0}, {21, 16, 0}, {19, 16, 0}};
    NavbakeShape ground = {.kind = NAVBAKE_SHAPE_GROUND, .points = field, .point_count = 4};
    NavbakeShape solid = {.kind = NAVBAKE_SHAPE_SOLID, .points = wall, .point_count = 4};

    NavbakeLevel *level;
    NavbakeOptions *options;
    NavbakeWorld *world;
    check(navbake_level_new(NAVBAKE_FRAME_PLAN, &level));
    check(navbake_level_add_shape(level, &ground));
    check(navbake_level_add_shape(level, &solid));
    check(navbake_options_new(&options));
    check(navbake_options_set(options, NAVBAKE_OPTION_RADIUS, 0.4));
    check(navbake_world_new(level, options, &world));
    navbake_options_free(options);
    navbake_level_free(level);
    return world;
}

static void build_and_dig(NavbakeWorld *world) {
    NavbakePoint yard[] = {{8, 3, 0}, {12, 3, 0}, {12, 8, 0}, {8, 8, 0}};
    NavbakePoint gap[] = {{18, 6, 0}, {22, 6, 0}, {22, 9, 0}, {18, 9, 0}};
    NavbakeShape farm = {.kind = NAVBAKE_SHAPE_SOLID, .name = "farm", .points = yard, .point_count = 4};
    NavbakeShape breach = {.kind = NAVBAKE_SHAPE_GROUND, .name = "breach", .points = gap, .point_count = 4};
    check(navbake_world_begin_batch(world));
    check(navbake_world_add_shape(world, &farm));
    check(navbake_world_add_shape(world, &breach));
    check(navbake_world_end_batch(world, true));
}

static void walk_crowd(const NavbakeNav *nav) {
    NavbakeCrowd *crowd;
    NavbakeCrowdSettings settings = navbake_crowd_settings(0.4, 2.0);
    check(navbake_crowd_new(nav, NULL, &crowd));
    for (int row = 0; row < 8; row++) {
        NavbakePoint from = {2, 2 + 2 * row, 0}, to = {38, 18 - from.y, 0};
        uint64_t id;
        check(navbake_crowd_add(crowd, from, &settings, &id));
        check(navbake_crowd_set_goal(crowd, id, to));
    }

    NavbakeCrowdAgent agent, agents[8];
    NavbakeCrowdEvent event;
    for (int tick = 1; tick <= 1200; tick++) {
        check(navbake_crowd_tick(crowd, 1.0 / 30));
        while (check(navbake_crowd_next_event(crowd, &event)), event.kind != NAVBAKE_EVENT_NONE) {
            if (event.kind != NAVBAKE_EVENT_ARRIVED) continue;
            check(navbake_crowd_agent(crowd, event.agent, &agent));
            printf("tick %d: agent %" PRIu32 " has arrived\n", tick, agent.index);
        }
    }

    size_t count;
    check(navbake_crowd_agents(crowd, agents, 8, &count));
    for (const NavbakeCrowdAgent *it = agents; it < agents + count; it++)
        printf("agent %" PRIu32 " is at %.6f %.6f\n", it->index, it->position.x, it->position.y);
    navbake_crowd_free(crowd);
}

int main(void) {
    NavbakeWorld *world = bake_village();
    NavbakeNav *before, *after;
    NavbakeQuery *query;
    check(navbake_world_nav(world, &before));
    check(navbake_query_new(before, &query));
    print_path("baked", query);

    // A snapshot never changes, so the query needs a new one after the edits.
    build_and_dig(world);
    check(navbake_world_nav(world, &after));
    check(navbake_query_set_nav(query, after));
    print_path("edited", query);
    walk_crowd(after);

    navbake_query_free(query);
    navbake_nav_free(after);
    navbake_nav_free(before);
    navbake_world_free(world);
    return 0;
}
