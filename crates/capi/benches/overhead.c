// C's part in overhead.rs, which describes what it reads and prints.

#define _POSIX_C_SOURCE 199309L
#include <time.h>

#include "../tests/c/check.h"

enum { ROOM = 4096 };

static NavbakePoint points[ROOM];

static double cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static double pass(NavbakeQuery *query, NavbakePath *path, const NavbakePoint *ends, size_t trips) {
    double sum = 0, length;
    size_t count;
    for (const NavbakePoint *trip = ends; trip < ends + 2 * trips; trip += 2) {
        if (path) {
            OK(navbake_query_path(query, trip[0], trip[1], path));
            OK(navbake_path_points(path, points, ROOM, &count));
            OK(navbake_path_length(path, &length));
        } else {
            OK(navbake_query_path_points(query, trip[0], trip[1], points, ROOM, &count, &length));
        }
        sum += (double)count + length;
    }
    return sum;
}

int main(int argc, char **argv) {
    size_t trips;
    CHECK(argc == 2 && scanf("%zu", &trips) == 1);
    NavbakePoint *ends = calloc(2 * trips, sizeof *ends);
    for (NavbakePoint *end = ends; end < ends + 2 * trips; end++)
        CHECK(scanf("%lf %lf %lf", &end->x, &end->y, &end->z) == 3);

    NavbakeQuery *query;
    NavbakePath *path;
    OK(navbake_query_new(load(argv[1]), &query));
    OK(navbake_path_new(&path));
    for (int by_handle; scanf("%d", &by_handle) == 1; fflush(stdout)) {
        pass(query, by_handle ? path : NULL, ends, trips);
        double start = cpu_seconds(), sum = pass(query, by_handle ? path : NULL, ends, trips);
        printf("%.9f %.17g\n", cpu_seconds() - start, sum);
    }
    return 0;
}
