// What the C tests share.

#include <math.h>
#include <navbake.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline void check(bool holds, const char *what, int line) {
    if (holds) return;
    fprintf(stderr, "line %d: %s (last error: %s)\n", line, what, navbake_last_error());
    exit(1);
}

#define CHECK(claim) check(claim, #claim, __LINE__)
#define GIVES(status, call) CHECK((call) == NAVBAKE_STATUS_##status)
#define OK(call) GIVES(OK, call)
#define BAD(call) GIVES(BAD_ARGUMENT, call)
#define SAYS(words) CHECK(strstr(navbake_last_error(), words) != NULL)
#define NEAR(a, b) CHECK(fabs((a) - (b)) < 1e-3)
#define RUN(test) (puts(#test), test())

static inline NavbakePoint at(double x, double y, double z) {
    NavbakePoint point = {x, y, z};
    return point;
}

// The bytes are exactly as many as the file's, so that valgrind sees any read past them.
static inline void *read_file(const char *name, size_t *size) {
    FILE *file = fopen(name, "rb");
    CHECK(file && fseek(file, 0, SEEK_END) == 0);
    *size = (size_t)ftell(file);
    rewind(file);
    void *bytes = malloc(*size);
    CHECK(fread(bytes, 1, *size, file) == *size);
    fclose(file);
    return bytes;
}

static inline NavbakeNav *load(const char *name) {
    size_t size;
    void *bytes = read_file(name, &size);
    NavbakeNav *nav;
    OK(navbake_nav_load(bytes, size, &nav));
    free(bytes);
    return nav;
}
