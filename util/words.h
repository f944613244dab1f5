/* Names and numbers as people type them. */
#ifndef TORUS_UTIL_WORDS_H
#define TORUS_UTIL_WORDS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Letter case does not count, and - is _. */
bool same_name(const char *one, const char *other);

/* Whether a path ends in `ending`, such as ".csv", in any letter case. */
bool has_ending(const char *path, const char *ending);

/* Finds the name that a misspelt one meant. Start as `{.typed = ...}` and offer every name. */
struct suggestion {
    const char *typed;
    const char *name; /* NULL while none is close */
    size_t distance;
};

void suggestion_offer(struct suggestion *suggestion, const char *name);

/* Takes 12, 12.0 and 1.2e1, but not 12.000, which is twelve thousand in half of the world.
 * A number too large for the result gives INT64_MAX or INT64_MIN. */
bool parse_whole(const char *text, int64_t *value);

/* A whole number that may have a unit. KiB, MiB and GiB, or K, M and G, are powers of 1,024, and
 * kB, MB and GB of 1,000. */
bool parse_bytes(const char *text, int64_t *value);

/* A finite number with a decimal point, whatever the locale. */
bool parse_real(const char *text, double *value);

/* Cuts white space off both ends, in place. */
char *trim(char *text);

#endif
