// Gatherers and tours.

#include "scenes.h"

static const NavbakePoint START = {5, 5, 0};
// Nearest first goes east and has to come back. The last is off the mesh.
static const NavbakePoint COINS[] = {{7, 5, 0}, {2, 5, 0}, {18, 5, 0}, {50, 5, 0}};

static NavbakeNav *nav;
static NavbakeQuery *query;
static uint32_t indices[4];
static size_t count;

static void the_best_tour_beats_nearest_first(void) {
    double cost;
    OK(navbake_query_tour(query, START, COINS, 4, NAVBAKE_ORDER_NEAREST, indices, &count, &cost));
    NEAR(cost, 2 + 5 + 8 + 1 + 6);
    OK(navbake_query_tour(query, START, COINS, 4, NAVBAKE_ORDER_BEST, indices, &count, &cost));
    NEAR(cost, 3 + 5 + 3 + 1 + 6);
    CHECK(count == 3 && indices[0] == 1 && indices[1] == 0 && indices[2] == 2);
    BAD(navbake_query_tour(query, START, COINS, 4, 3, indices, &count, &cost));
}

static void a_gatherer_collects_across_a_link(void) {
    NavbakeNavigator *navigator;
    NavbakeGatherer *gatherer;
    NavbakePoint here = START, from;
    uint32_t state, link;
    OK(navbake_navigator_new(nav, 0, &navigator));
    OK(navbake_gatherer_new(navigator, COINS, 4, NAVBAKE_ORDER_BEST, &gatherer));
    navbake_navigator_free(navigator);
    OK(navbake_gatherer_set_speed(gatherer, 100));
    GIVES(NOT_FOUND, navbake_gatherer_link(gatherer, &link, &from, &here));
    OK(navbake_gatherer_tick(gatherer, query, here, 1, &here));
    OK(navbake_gatherer_link(gatherer, &link, &from, &here));
    CHECK(link == 0 && from.x == 10 && here.x == 12);
    OK(navbake_gatherer_finish_link(gatherer));
    OK(navbake_gatherer_tick(gatherer, query, here, 1, &here));
    OK(navbake_gatherer_state(gatherer, &state));
    OK(navbake_gatherer_collected(gatherer, indices, 4, &count));
    CHECK(state == NAVBAKE_STATE_ARRIVED && count == 3 && indices[0] == 1 && indices[2] == 2);
    OK(navbake_gatherer_unreachable(gatherer, indices, 4, &count));
    CHECK(count == 1 && indices[0] == 3);
    navbake_gatherer_free(gatherer);
}

int main(void) {
    nav = bake(level_of("{\"boundary\": [[0,0],[20,0],[20,10],[0,10]], \"walls\": [[[11,0],[11,10]]],"
                        "\"links\": [{\"name\": \"stile\", \"from\": [10,5], \"to\": [12,5], \"cost\": 1}]}"),
               options_of(0.25));
    OK(navbake_query_new(nav, &query));
    RUN(the_best_tour_beats_nearest_first);
    RUN(a_gatherer_collects_across_a_link);
    navbake_query_free(query), navbake_nav_free(nav);
    return 0;
}
