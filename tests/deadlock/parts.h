/* The sets of buffers that are searched together.
 *
 * Each head of a deadlock waits for its last resort, among others. So the deadlock holds a cycle of
 * such waits, which lies in one strongly connected part of their graph. Nothing here knows of
 * rings: that the parts are rings is a result. */
#ifndef TORUS_TESTS_DEADLOCK_PARTS_H
#define TORUS_TESTS_DEADLOCK_PARTS_H

#include "tests/deadlock/steps.h"

/* Of an injection FIFO, or a buffer on no cycle. */
enum { NO_PART = 0 };

/* For each buffer its part, from 1 to `*count`. A whole search has one part. Free the result. */
uint32_t *parts_of(const struct routes *routes, uint32_t *count);

#endif
