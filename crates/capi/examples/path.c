// Prints the length and the points of the shortest path in a baked level.
//
//     path FILE.nav X Y X Y
//     path FILE.nav X Y Z X Y Z     on a level with floors, or a 3D model
//
// Coordinates are the level file's own. This compiles as C99 and as C++.

#include <navbake.h>
#include <stdio.h>
#include <stdlib.h>

// Returns the file's bytes, for the caller to free, or null.
static void *read_file(const char *name, size_t *size) {
    FILE *file = fopen(name, "rb");
    if (!file) return NULL;
    // A folder opens too, and only reading tells.
    bool is_readable = fgetc(file) != EOF || !ferror(file);
    long end = is_readable && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    void *bytes = end >= 0 ? malloc((size_t)end + 1) : NULL;
    rewind(file);
    if (bytes) *size = fread(bytes, 1, (size_t)end, file);
    fclose(file);
    return bytes;
}

static bool read_point(char **words, int count, NavbakePoint *point) {
    double numbers[3] = {0, 0, 0};
    for (int i = 0; i < count; i++) {
        char *end;
        numbers[i] = strtod(words[i], &end);
        if (end == words[i] || *end) return false;
    }
    point->x = numbers[0];
    point->y = numbers[1];
    point->z = numbers[2];
    return true;
}

static NavbakeStatus print_path(const NavbakePath *path, int dimensions) {
    // The first call only asks how much room the points need.
    size_t count = 0;
    navbake_path_points(path, NULL, 0, &count);
    NavbakePoint *points = (NavbakePoint *)malloc(count * sizeof *points);

    double length;
    NavbakeStatus status = navbake_path_points(path, points, count, &count);
    if (!status) status = navbake_path_length(path, &length);
    if (!status) {
        printf("length %.6f\n", length);
        for (size_t i = 0; i < count; i++) {
            printf("%.12g %.12g", points[i].x, points[i].y);
            if (dimensions == 3) printf(" %.12g", points[i].z);
            printf("\n");
        }
    }
    free(points);
    return status;
}

int main(int argc, char **argv) {
    int dimensions = argc == 8 ? 3 : 2;
    NavbakePoint from, to;
    if (argc != 2 + 2 * dimensions || !read_point(argv + 2, dimensions, &from) ||
        !read_point(argv + 2 + dimensions, dimensions, &to)) {
        fprintf(stderr, "usage: path FILE.nav X Y X Y\n       path FILE.nav X Y Z X Y Z\n");
        return 2;
    }
    size_t size = 0;
    void *bytes = read_file(argv[1], &size);
    if (!bytes) {
        perror(argv[1]);
        return 1;
    }

    NavbakeNav *nav = NULL;
    NavbakeQuery *query = NULL;
    NavbakePath *path = NULL;
    uint32_t frame = NAVBAKE_FRAME_PLAN;
    NavbakeStatus status = navbake_nav_load(bytes, size, &nav);
    free(bytes);
    if (!status) status = navbake_nav_frame(nav, &frame);
    if (frame == NAVBAKE_FRAME_MODEL && dimensions == 2) {
        fprintf(stderr, "%s: a 3D model's points need three coordinates\n", argv[1]);
        navbake_nav_free(nav);
        return 2;
    }
    if (!status) status = navbake_query_new(nav, &query);
    if (!status) status = navbake_path_new(&path);
    if (!status) status = navbake_query_path(query, from, to, path);
    if (!status) status = print_path(path, dimensions);

    // That there is no path is an answer too.
    bool has_no_path = status == NAVBAKE_STATUS_UNREACHABLE ||
                       status == NAVBAKE_STATUS_START_OFF_MESH ||
                       status == NAVBAKE_STATUS_GOAL_OFF_MESH;
    if (has_no_path) {
        printf("no path: %s\n", navbake_last_error());
    } else if (status) {
        fprintf(stderr, "%s: %s\n", argv[1], navbake_last_error());
    }
    navbake_path_free(path);
    navbake_query_free(query);
    navbake_nav_free(nav);
    return status && !has_no_path;
}
