#include "util/arena.h"

#include <sys/mman.h>

/* Below this size, clearing huge pages takes longer than the misses that they save. */
enum { HUGE_PAGES_FROM = 16 << 20 };

void *arena_take(struct arena *arena, size_t count, size_t element_bytes)
{
    void *array = arena->base ? arena->base + arena->taken : NULL;
    arena->taken += (count * element_bytes + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    return array;
}

bool arena_reserve(struct arena *arena)
{
    void *base = mmap(NULL, arena->taken, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (base == MAP_FAILED)
        return false;
    if (arena->taken >= HUGE_PAGES_FROM)
        madvise(base, arena->taken, MADV_HUGEPAGE); /* only a hint, so failure is harmless */
    *arena = (struct arena){.base = base, .reserved = arena->taken};
    return true;
}

void arena_release(struct arena *arena)
{
    if (arena->base)
        munmap(arena->base, arena->reserved);
}
