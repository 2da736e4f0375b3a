// Crowds: orders, events, threads and saves.

#include "scenes.h"

static NavbakeNav *nav;
static NavbakeOverlay *overlay;
static NavbakeCrowd *crowd;
static NavbakeCrowdSettings settings;
static NavbakeCrowdEvent event;
static size_t size;

// Two rooms with a wall between, and a link over it.
static void begin(void) {
    navbake_crowd_free(crowd), navbake_overlay_free(overlay), navbake_nav_free(nav);
    nav = bake(level_of("{\"boundary\": [[0,0],[40,0],[40,20],[0,20]], \"walls\": [[[30,0],[30,20]]],"
                        "\"links\": [{\"name\": \"stile\", \"from\": [29,5], \"to\": [31,5]}]}"),
               options_of(0.5));
    settings = navbake_crowd_settings(0.5, 4);
    OK(navbake_overlay_new(nav, &overlay));
    OK(navbake_crowd_new(nav, overlay, &crowd));
}

static uint64_t add(double x, double y) {
    uint64_t id;
    OK(navbake_crowd_add(crowd, at(x, y, 0), &settings, &id));
    return id;
}

static NavbakeCrowdAgent agent(uint64_t id) {
    NavbakeCrowdAgent found;
    OK(navbake_crowd_agent(crowd, id, &found));
    return found;
}

static uint32_t tick_until_an_event(void) {
    for (int tick = 0; tick < 300; tick++) {
        OK(navbake_crowd_tick(crowd, 0.1));
        OK(navbake_crowd_next_event(crowd, &event));
        if (event.kind != NAVBAKE_EVENT_NONE) break;
    }
    return event.kind;
}

static void an_agent_is_handed_over_at_a_link(void) {
    begin();
    uint64_t id = add(20, 5);
    OK(navbake_overlay_set_link_enabled(overlay, 0, false));
    OK(navbake_crowd_set_goal(crowd, id, at(35, 5, 0)));
    CHECK(tick_until_an_event() == NAVBAKE_EVENT_NO_PATH && event.reason == NAVBAKE_STATUS_UNREACHABLE);
    OK(navbake_overlay_set_link_enabled(overlay, 0, true));
    CHECK(tick_until_an_event() == NAVBAKE_EVENT_REACHED_LINK && event.agent == id && event.link == 0);
    CHECK(event.from.x == 29 && event.to.x == 31 && agent(id).state == NAVBAKE_STATE_ON_LINK);
    OK(navbake_crowd_finish_link(crowd, id));
    CHECK(tick_until_an_event() == NAVBAKE_EVENT_ARRIVED && fabs(agent(id).position.x - 35) < 0.5);
}

static void an_agent_follows_a_body_until_that_is_removed(void) {
    begin();
    uint64_t player, dog = add(2, 5);
    OK(navbake_crowd_add_body(crowd, at(5, 5, 0), &settings, &player));
    BAD(navbake_crowd_set_goal(crowd, player, at(1, 1, 0)));
    OK(navbake_crowd_set_position(crowd, player, at(15, 5, 0)));
    OK(navbake_crowd_follow(crowd, dog, player));
    CHECK(tick_until_an_event() == NAVBAKE_EVENT_ARRIVED && fabs(agent(dog).position.x - 14) < 1);
    OK(navbake_crowd_remove(crowd, player));
    CHECK(tick_until_an_event() == NAVBAKE_EVENT_GOAL_REMOVED);
    GIVES(NOT_FOUND, navbake_crowd_stop(crowd, player));
}

static void orders_take_effect(void) {
    begin();
    uint64_t id = add(2, 5);
    OK(navbake_crowd_teleport(crowd, id, at(10, 2, 0)));
    OK(navbake_crowd_set_facing(crowd, id, at(0, 2, 0)));
    CHECK(agent(id).position.x == 10 && agent(id).facing.y == 1);
    settings.speed = 1;
    OK(navbake_crowd_set_settings(crowd, id, &settings));
    OK(navbake_crowd_set_goal(crowd, id, at(10, 18, 0)));
    for (int tick = 0; tick < 10; tick++) OK(navbake_crowd_tick(crowd, 0.1));
    NEAR(agent(id).velocity.y, 1);
    OK(navbake_crowd_stop(crowd, id));
    CHECK(agent(id).state == NAVBAKE_STATE_IDLE);

    settings.priority = 256;
    BAD(navbake_crowd_set_settings(crowd, id, &settings));
    settings = navbake_crowd_settings(2, 1);
    BAD(navbake_crowd_add(crowd, at(5, 5, 0), &settings, &id));
    SAYS("no baked size");
    BAD(navbake_crowd_tick(crowd, NAN));
}

static void a_restored_crowd_goes_on_alike_on_other_threads(void) {
    enum { COUNT = 140 };
    NavbakeCrowdAgent expected[COUNT], found[COUNT];
    NavbakeCrowd *copy;
    begin();
    OK(navbake_crowd_set_plans_per_tick(crowd, 50));
    for (int index = 0; index < COUNT; index++)
        OK(navbake_crowd_set_goal(crowd, add(1 + index % 14 * 2, 1 + index / 14 * 2), at(15, 10, 0)));
    OK(navbake_crowd_tick(crowd, 0.1));

    GIVES(TOO_SMALL, navbake_crowd_save(crowd, NULL, 0, &size));
    void *bytes = malloc(size);
    OK(navbake_crowd_save(crowd, bytes, size, &size));
    GIVES(BAD_FILE, navbake_crowd_restore(nav, overlay, bytes, size / 2, &copy));
    OK(navbake_crowd_restore(nav, overlay, bytes, size, &copy));
    OK(navbake_crowd_set_threads(copy, 2));
    for (int tick = 0; tick < 10; tick++) {
        OK(navbake_crowd_tick(crowd, 0.1));
        OK(navbake_crowd_tick(copy, 0.1));
    }
    GIVES(TOO_SMALL, navbake_crowd_agents(crowd, expected, COUNT - 1, &size));
    OK(navbake_crowd_agents(crowd, expected, COUNT, &size));
    OK(navbake_crowd_agents(copy, found, COUNT, &size));
    CHECK(size == COUNT && expected[0].position.x > 2 && memcmp(expected, found, sizeof found) == 0);
    free(bytes), navbake_crowd_free(copy);
}

static void a_saved_overlay_fits_another_bake(void) {
    char bytes[1024];
    uint64_t barrel, listed;
    bool is_enabled;
    NavbakeOverlay *restored;
    begin();
    OK(navbake_overlay_set_link_enabled(overlay, 0, false));
    OK(navbake_overlay_add_circle(overlay, at(5, 5, 0), 1, &barrel));
    OK(navbake_overlay_save(overlay, bytes, sizeof bytes, &size));

    NavbakeLevel *level = field();
    NavbakeNav *bare = bake(field(), NULL);
    NavbakePoint ends[] = {{1, 1, 0}, {2, 2, 0}};
    NavbakeShape stile = {.kind = NAVBAKE_SHAPE_LINK, .name = "stile", .points = ends, .point_count = 2};
    OK(navbake_level_add_shape(level, &stile));
    NavbakeNav *later = bake(level, NULL);
    GIVES(NOT_FOUND, navbake_overlay_restore(bare, bytes, size, &restored));
    SAYS("stile");
    GIVES(BAD_FILE, navbake_overlay_restore(later, bytes, size - 1, &restored));
    OK(navbake_overlay_restore(later, bytes, size, &restored));
    OK(navbake_overlay_is_link_enabled(restored, 0, &is_enabled));
    OK(navbake_overlay_obstacles(restored, &listed, 1, &size));
    CHECK(!is_enabled && listed == barrel);
    navbake_overlay_free(restored), navbake_nav_free(later), navbake_nav_free(bare);
}

int main(void) {
    RUN(an_agent_is_handed_over_at_a_link);
    RUN(an_agent_follows_a_body_until_that_is_removed);
    RUN(orders_take_effect);
    RUN(a_restored_crowd_goes_on_alike_on_other_threads);
    RUN(a_saved_overlay_fits_another_bake);
    navbake_crowd_free(crowd), navbake_overlay_free(overlay), navbake_nav_free(nav);
    return 0;
}
