/* The files of a setting that may be repeated. A plain value: copy it freely. */
#ifndef TORUS_UTIL_PATHS_H
#define TORUS_UTIL_PATHS_H

#include <stdbool.h>
#include <string.h>

enum { MAX_PATHS_BYTES = 32768 };

struct paths {
    int count;
    size_t size;
    char text[MAX_PATHS_BYTES]; /* one after another, each with its NUL */
};

static inline const char *paths_at(const struct paths *paths, int index)
{
    const char *path = paths->text;
    while (index-- > 0)
        path += strlen(path) + 1;
    return path;
}

/* False if there is no room. */
static inline bool paths_add(struct paths *paths, const char *path)
{
    size_t size = strlen(path) + 1;
    if (size > sizeof paths->text - paths->size)
        return false;
    memcpy(paths->text + paths->size, path, size);
    paths->size += size;
    paths->count++;
    return true;
}

#endif
