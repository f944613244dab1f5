/* One reservation for all of a model's arrays, so that a run cannot fail. Pages cost nothing until
 * they are touched, and start as zeros.
 *
 * Take everything twice: from an empty arena, which only measures, then after arena_reserve. */
#ifndef TORUS_UTIL_ARENA_H
#define TORUS_UTIL_ARENA_H

#include <stdbool.h>
#include <stddef.h>

enum { CACHE_LINE = 64 };

/* Asks for memory that is needed soon, so that its cache misses overlap other work. */
static inline void prefetch(const void *start, size_t bytes)
{
    for (size_t at = 0; at < bytes; at += CACHE_LINE)
        __builtin_prefetch((const char *)start + at);
}

struct arena {
    char *base;
    size_t reserved;
    size_t taken;
};

/* An array that starts on a cache line; NULL while measuring. */
void *arena_take(struct arena *arena, size_t count, size_t element_bytes);

/* Reserves what was measured and starts over. */
bool arena_reserve(struct arena *arena);
void arena_release(struct arena *arena);

#endif
