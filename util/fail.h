/* How every part reports trouble: a status for the caller, and a text for torus_last_error(). */
#ifndef TORUS_UTIL_FAIL_H
#define TORUS_UTIL_FAIL_H

#include <stdlib.h>

#include "torus/torus.h"

/* One line that names the place and the cause, then indented lines with the remedy. No newline at
 * the end. torus_last_error() may be among the arguments. */
void fail_report(const char *format, ...) __attribute__((format(printf, 1, 2)));

#define failure(status, ...) (fail_report(__VA_ARGS__), (torus_status)(status))
#define out_of_memory() failure(TORUS_SYSTEM, "out of memory")

/* What a run is there to find, as opposed to trouble in running it. */
static inline bool is_finding(torus_status status)
{
    return status == TORUS_MISMATCH || status == TORUS_VIOLATION || status == TORUS_DEADLOCK;
}

/* For the public functions, whose callers may pass anything. */
#define REQUIRE(pointer)                                                                           \
    do {                                                                                           \
        if (!(pointer))                                                                            \
            return failure(TORUS_BAD_INPUT, "%s: %s is NULL", __func__, #pointer);                 \
    } while (0)

/* Returns from the calling function unless `call` gives TORUS_OK. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        torus_status try_status = (call);                                                          \
        if (try_status != TORUS_OK)                                                                \
            return try_status;                                                                     \
    } while (0)

static inline void free_text_at(char **text)
{
    free(*text);
}

/* For a local `char *`, which is then freed on every return, and so must be initialized. */
#define AUTO_FREE __attribute__((cleanup(free_text_at)))

/* Points `pointer` at `count` zeroed elements, or returns from the calling function. */
#define ALLOCATE(pointer, count)                                                                   \
    do {                                                                                           \
        if (!((pointer) = calloc((size_t)(count), sizeof *(pointer))))                             \
            return out_of_memory();                                                                \
    } while (0)

#endif
