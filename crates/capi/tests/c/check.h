// What the C tests share.

#include <navbake.h>
#include <stdio.h>
#include <stdlib.h>

static void check(bool holds, const char *what, int line) {
    if (holds) return;
    fprintf(stderr, "line %d: %s (last error: %s)\n", line, what, navbake_last_error());
    exit(1);
}

#define CHECK(claim) check(claim, #claim, __LINE__)
#define GIVES(status, call) CHECK((call) == NAVBAKE_STATUS_##status)
#define OK(call) GIVES(OK, call)

static NavbakePoint at(double x, double y, double z) {
    NavbakePoint point = {x, y, z};
    return point;
}

// The bytes are exactly as many as the file's, so that valgrind sees any read past them.
static void *read_file(const char *name, size_t *size) {
    FILE *file = fopen(name, "rb");
    CHECK(file && fseek(file, 0, SEEK_END) == 0);
    *size = (size_t)ftell(file);
    rewind(file);
    void *bytes = malloc(*size);
    CHECK(fread(bytes, 1, *size, file) == *size);
    fclose(file);
    return bytes;
}

static NavbakeNav *load(const char *name) {
    size_t size;
    void *bytes = read_file(name, &size);
    NavbakeNav *nav;
    OK(navbake_nav_load(bytes, size, &nav));
    free(bytes);
    return nav;
}
