/* Keeps a step's output files in the user's cache, under a hash of all that went into the step.
 * A cache that is missing, damaged or read-only costs only time. */
#ifndef TORUS_SYNTH_CACHE_H
#define TORUS_SYNTH_CACHE_H

#include <stdbool.h>
#include <stdint.h>

/* `names` end in NULL, and are the same in both calls. cache_restore tells if it wrote them all. */
void cache_store(uint64_t key, const char *folder, const char *const *names);
bool cache_restore(uint64_t key, const char *folder, const char *const *names);

#endif
