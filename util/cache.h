/* Keeps what can be made again in the user's cache, under a hash of all that went into it. A cache
 * that is missing, corrupted or read-only costs only time. */
#ifndef TORUS_UTIL_CACHE_H
#define TORUS_UTIL_CACHE_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

/* The files of a step of synthesis. `names` end in NULL, and are the same in both calls.
 * cache_restore tells if it wrote them all. */
void cache_store(uint64_t key, const char *folder, const char *const *names);
bool cache_restore(uint64_t key, const char *folder, const char *const *names);

/* A result of some kind. cache_load_json gives NULL if there is none. */
void cache_save_json(const char *kind, uint64_t key, const json_t *value);
json_t *cache_load_json(const char *kind, uint64_t key);

#endif
