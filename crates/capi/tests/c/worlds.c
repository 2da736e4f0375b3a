// Edits, indexes, saves and streaming, and the handles that follow a world.

#include "scenes.h"

static const NavbakePoint WEST = {2, 5, 0}, EAST = {18, 5, 0};

static NavbakeWorld *world;
static NavbakeNav *nav;
static size_t size;
static bool flag;

// The snapshot lasts until the next call.
static NavbakeNav *now(void) {
    navbake_nav_free(nav);
    OK(navbake_world_nav(world, &nav));
    return nav;
}

static void begin(NavbakeLevel *level) {
    NavbakeOptions *options = options_of(0);
    navbake_world_free(world);
    OK(navbake_world_new(level, options, &world));
    navbake_level_free(level), navbake_options_free(options);
}

static NavbakeStatus build_farm(void) {
    return navbake_world_add_shape(world, rectangle(NAVBAKE_SHAPE_SOLID, "farm", 8, 3, 12, 8));
}

#define ROUND_THE_FARM (4 + 2 * hypot(6, 2))

static void edits_are_made_moved_and_removed(void) {
    begin(field());
    OK(build_farm());
    NEAR(cost_in(now(), WEST, EAST), ROUND_THE_FARM);
    BAD(build_farm());
    SAYS("in use");
    OK(navbake_world_move(world, "farm", at(0, 1, 0)));
    NEAR(cost_in(now(), WEST, EAST), 4 + 2 * hypot(6, 1));
    OK(navbake_world_remove(world, "farm"));
    GIVES(NOT_FOUND, navbake_world_remove(world, "farm"));
    OK(navbake_world_set_cell(world, 2, 1, 4, false));
    NEAR(cost_in(now(), WEST, EAST), 4 + 2 * hypot(6, 1));
    OK(navbake_world_remove(world, "cell 2,1"));
    NEAR(cost_in(now(), WEST, EAST), 16);

    NavbakePoint ends[] = {WEST, EAST};
    NavbakeShape link = {.kind = NAVBAKE_SHAPE_LINK, .name = "portal", .cost = 1, .points = ends, .point_count = 2};
    OK(navbake_world_add_shape(world, &link));
    NEAR(cost_in(now(), EAST, WEST), 1);
    BAD(navbake_world_add_shape(world, rectangle(NAVBAKE_SHAPE_FENCE, "fence", 0, 0, 1, 1)));
}

static void a_batch_is_made_whole_or_not_at_all(void) {
    begin(field());
    BAD(navbake_world_end_batch(world, true));
    OK(navbake_world_begin_batch(world));
    BAD(navbake_world_begin_batch(world));
    OK(build_farm());
    OK(navbake_world_remove(world, "castle"));
    GIVES(NOT_FOUND, navbake_world_end_batch(world, true));
    OK(navbake_world_begin_batch(world));
    OK(build_farm());
    OK(navbake_world_end_batch(world, false));
    NEAR(cost_in(now(), WEST, EAST), 16);
}

static void a_mesh_is_added_to_scenery(void) {
    NavbakeMesh hut = cube((double[]){4, 0, 0, 8, 0, 3, 0, 0, 0, 0, 5, 3});
    begin(slab());
    BAD(navbake_world_add_mesh(world, &hut));
    hut.name = "hut";
    OK(navbake_world_add_mesh(world, &hut));
    NEAR(cost_in(now(), at(2, 0, 5), at(18, 0, 5)), ROUND_THE_FARM);
    OK(navbake_world_move(world, "hut", at(0, 0, 1)));
    NEAR(cost_in(now(), at(2, 0, 5), at(18, 0, 5)), 4 + 2 * hypot(6, 1));
}

static bool has_index(void) {
    NavbakeQuery *query;
    NavbakePoint node;
    OK(navbake_query_new(now(), &query));
    bool has_nodes = navbake_query_nearest_node(query, WEST, &node) == NAVBAKE_STATUS_OK;
    navbake_query_free(query);
    return has_nodes;
}

static void an_index_is_swapped_in_unless_it_is_stale(void) {
    NavbakeReindex *stale, *sliced;
    begin(field());
    OK(navbake_world_begin_reindex(world, &stale));
    OK(build_farm());
    BAD(navbake_world_swap_index(world, stale, &flag));
    OK(navbake_reindex_run(stale));
    OK(navbake_world_swap_index(world, stale, &flag));
    CHECK(!flag && !has_index());

    OK(navbake_world_begin_reindex(world, &sliced));
    do OK(navbake_reindex_run_for(sliced, 0.01, &flag));
    while (!flag);
    OK(navbake_world_swap_index(world, sliced, &flag));
    CHECK(flag && has_index());

    OK(navbake_world_move(world, "farm", at(1, 0, 0)));
    CHECK(!has_index());
    OK(navbake_world_reindex(world));
    CHECK(has_index());
    navbake_reindex_free(stale), navbake_reindex_free(sliced);
}

static void a_saved_world_can_be_edited_again(void) {
    begin(field());
    OK(build_farm());
    GIVES(TOO_SMALL, navbake_world_save(world, NULL, 0, &size));
    void *bytes = malloc(size);
    NavbakeNav *file;
    OK(navbake_world_save(world, bytes, size, &size));
    OK(navbake_nav_load(bytes, size, &file));
    navbake_world_free(world), free(bytes);
    OK(navbake_world_from_nav(file, 1, &world));
    NEAR(cost_in(now(), WEST, EAST), ROUND_THE_FARM);
    OK(navbake_world_remove(world, "farm"));
    NEAR(cost_in(now(), WEST, EAST), 16);
    navbake_world_free(world), navbake_nav_free(file);

    file = bake(field(), NULL);
    GIVES(BAD_FILE, navbake_world_from_nav(file, 1, &world));
    navbake_nav_free(file);
}

static void an_overlay_and_a_navigator_follow_edits(void) {
    NavbakeOverlay *overlay;
    NavbakeQuery *query;
    NavbakeNavigator *navigator;
    NavbakePoint here = WEST;
    uint32_t id;
    begin(field());
    OK(navbake_overlay_new(now(), &overlay));
    OK(navbake_query_new(nav, &query));
    OK(navbake_query_set_overlay(query, overlay));
    OK(navbake_navigator_new(nav, 1, &navigator));
    OK(navbake_navigator_set_destination(navigator, EAST));
    OK(navbake_navigator_tick(navigator, query, here, 0, &here));

    OK(navbake_world_add_shape(world, rectangle(NAVBAKE_SHAPE_DOOR, "gate", 8, 3, 12, 8)));
    GIVES(WRONG_FILE, navbake_query_set_nav(query, now()));
    SAYS("follow");
    OK(navbake_overlay_follow(overlay, nav));
    OK(navbake_query_set_nav(query, nav));
    OK(navbake_nav_find(nav, NAVBAKE_KIND_DOOR, "gate", &id));
    OK(navbake_overlay_set_door_open(overlay, id, false));
    double walked;
    OK(navbake_navigator_tick(navigator, query, here, 100, &here));
    OK(navbake_navigator_last_tick(navigator, &walked, &flag));
    NEAR(walked, ROUND_THE_FARM);
    navbake_navigator_free(navigator), navbake_query_free(query), navbake_overlay_free(overlay);
}

static void load_meadow(int column) {
    NavbakeLevel *level;
    OK(navbake_level_new(NAVBAKE_FRAME_PLAN, &level));
    OK(navbake_level_add_shape(level, rectangle(NAVBAKE_SHAPE_GROUND, NULL, 16 * column, 0, 16 * column + 16, 16)));
    OK(navbake_world_load_tile(world, (NavbakeTile){column, 0}, level));
    navbake_level_free(level);
}

static void begin_endless(void) {
    NavbakeOptions *options = options_of(0.5);
    navbake_world_free(world);
    BAD(navbake_world_endless(options, &world));
    OK(navbake_options_set(options, NAVBAKE_OPTION_TILE_SIZE, 16));
    OK(navbake_world_endless(options, &world));
    navbake_options_free(options);
    for (int column = 0; column < 3; column++) load_meadow(column);
}

static void tiles_come_and_go(void) {
    NavbakeTile tile, tiles[3];
    double width;
    begin_endless();
    NEAR(cost_in(now(), WEST, at(46, 5, 0)), 44);
    OK(navbake_nav_tile_size(nav, &width));
    CHECK(width == 16);
    OK(navbake_world_tile_at(world, at(17, 1, 0), &tile));
    OK(navbake_world_unload_tile(world, tile));
    OK(navbake_world_tiles(world, tiles, 3, &size));
    CHECK(size == 2 && tiles[1].column == 2 && tiles[1].row == 0);
    CHECK(cost_in(now(), WEST, at(46, 5, 0)) == -NAVBAKE_STATUS_NOT_LOADED);
    BAD(navbake_world_load_tile(world, (NavbakeTile){INT64_MAX, INT64_MIN}, NULL));

    NavbakeQuery *query;
    NavbakeNavigator *navigator;
    NavbakePoint here;
    OK(navbake_query_new(nav, &query));
    OK(navbake_navigator_new(nav, 1, &navigator));
    OK(navbake_navigator_take_partial_paths(navigator));
    OK(navbake_navigator_set_destination(navigator, at(46, 5, 0)));
    OK(navbake_navigator_tick(navigator, query, WEST, 100, &here));
    CHECK(here.x > 15 && here.x <= 16);
    navbake_navigator_free(navigator), navbake_query_free(query);
}

static void points_stay_the_levels_own_when_the_origin_moves(void) {
    NavbakeQuery *query;
    NavbakeNavigator *navigator;
    NavbakeGatherer *gatherer;
    NavbakeCrowd *crowd;
    NavbakeCrowdSettings settings = navbake_crowd_settings(0.5, 1);
    NavbakeCrowdAgent agent;
    NavbakePoint here;
    uint64_t id;
    begin_endless();
    OK(navbake_query_new(now(), &query));
    OK(navbake_navigator_new(nav, 1, &navigator));
    OK(navbake_navigator_set_destination(navigator, EAST));
    OK(navbake_gatherer_new(navigator, &EAST, 1, NAVBAKE_ORDER_GIVEN, &gatherer));
    OK(navbake_crowd_new(nav, NULL, &crowd));
    OK(navbake_crowd_add(crowd, WEST, &settings, &id));

    OK(navbake_world_move_origin(world, at(32, 0, 0)));
    OK(navbake_query_set_nav(query, now()));
    OK(navbake_crowd_set_nav(crowd, nav));
    OK(navbake_navigator_tick(navigator, query, WEST, 100, &here));
    NEAR(here.x, EAST.x);
    OK(navbake_crowd_agent(crowd, id, &agent));
    NEAR(agent.position.x, WEST.x);
    GIVES(WRONG_FILE, navbake_gatherer_tick(gatherer, query, WEST, 1, &here));
    navbake_crowd_free(crowd), navbake_gatherer_free(gatherer);
    navbake_navigator_free(navigator), navbake_query_free(query);
}

static NavbakeNav *shard(uint32_t index) {
    NavbakeOptions *options = options_of(0);
    OK(navbake_options_set(options, NAVBAKE_OPTION_TILE_SIZE, 16));
    OK(navbake_options_set_shard(options, index, 2));
    return bake(field(), options);
}

static void a_level_is_loaded_in_parts(void) {
    NavbakeNav *west = shard(0), *east = shard(1);
    navbake_world_free(world);
    OK(navbake_world_from_nav(west, 1, &world));
    CHECK(cost_in(now(), WEST, EAST) == -NAVBAKE_STATUS_NOT_LOADED);
    OK(navbake_world_load_tiles(world, east));
    NEAR(cost_in(now(), WEST, EAST), 16);
    navbake_nav_free(west), navbake_nav_free(east), navbake_world_free(world);

    NavbakeLevel *level = field();
    NavbakeTile tile;
    OK(navbake_world_unloaded(level, NULL, &world));
    CHECK(cost_in(now(), WEST, WEST) == -NAVBAKE_STATUS_NOT_LOADED);
    OK(navbake_world_tile_at(world, WEST, &tile));
    OK(navbake_world_load_tile(world, tile, NULL));
    CHECK(cost_in(now(), WEST, WEST) == 0);
    navbake_level_free(level);
}

int main(void) {
    RUN(edits_are_made_moved_and_removed);
    RUN(a_batch_is_made_whole_or_not_at_all);
    RUN(a_mesh_is_added_to_scenery);
    RUN(an_index_is_swapped_in_unless_it_is_stale);
    RUN(a_saved_world_can_be_edited_again);
    RUN(an_overlay_and_a_navigator_follow_edits);
    RUN(tiles_come_and_go);
    RUN(points_stay_the_levels_own_when_the_origin_moves);
    RUN(a_level_is_loaded_in_parts);
    navbake_world_free(world), navbake_nav_free(nav);
    return 0;
}
