// Small levels whose answers can be worked out on paper.

#include "check.h"

// The shape's points last until the next call.
static inline NavbakeShape *rectangle(uint32_t kind, const char *name, double x0, double y0, double x1,
                                      double y1) {
    static NavbakePoint points[4];
    static NavbakeShape shape;
    points[0] = at(x0, y0, 0), points[1] = at(x1, y0, 0), points[2] = at(x1, y1, 0), points[3] = at(x0, y1, 0);
    shape = (NavbakeShape){.kind = kind, .name = name, .points = points, .point_count = 4};
    return &shape;
}

// The unit cube, with its faces looking outward as they do in glTF.
static inline NavbakeMesh cube(const double *transform) {
    static const float vertices[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 0, 1, 1, 0, 1, 0, 1, 1, 1, 1, 1};
    static const uint32_t indices[] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                       2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
    return (NavbakeMesh){
        .vertices = vertices, .vertex_count = 8, .indices = indices, .index_count = 36, .transform = transform};
}

static inline NavbakeLevel *level_of(const char *json) {
    NavbakeLevel *level;
    OK(navbake_level_from_json(json, strlen(json), &level));
    return level;
}

// A field of 20 by 10, with nothing in it.
static inline NavbakeLevel *field(void) {
    return level_of("{\"boundary\": [[0, 0], [20, 0], [20, 10], [0, 10]]}");
}

// The same as y-up scenery: a slab whose top is at height 0.
static inline NavbakeLevel *slab(void) {
    NavbakeLevel *level;
    NavbakeMesh mesh = cube((double[]){20, 0, 0, 0, 0, 1, 0, -1, 0, 0, 10, 0});
    OK(navbake_level_new(NAVBAKE_FRAME_MODEL, &level));
    OK(navbake_level_add_mesh(level, &mesh));
    return level;
}

static inline NavbakeOptions *options_of(double radius) {
    NavbakeOptions *options;
    OK(navbake_options_new(&options));
    OK(navbake_options_set(options, NAVBAKE_OPTION_RADIUS, radius));
    return options;
}

// Frees the level and the options.
static inline NavbakeNav *bake(NavbakeLevel *level, NavbakeOptions *options) {
    NavbakeBaked *baked;
    NavbakeNav *nav;
    OK(navbake_bake(level, options, &baked));
    OK(navbake_baked_nav(baked, &nav));
    navbake_baked_free(baked), navbake_options_free(options), navbake_level_free(level);
    return nav;
}

// The cost for the first agent, or minus the status.
static inline double cost_in(const NavbakeNav *nav, NavbakePoint from, NavbakePoint to) {
    NavbakeQuery *query;
    double cost;
    OK(navbake_query_new(nav, &query));
    NavbakeStatus status = navbake_query_cost(query, from, to, &cost);
    navbake_query_free(query);
    return status ? -status : cost;
}
